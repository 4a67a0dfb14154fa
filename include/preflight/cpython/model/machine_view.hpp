#pragma once

#include <preflight/core/environment.hpp>

namespace preflight::cpython {

/// Everything but variables that the passes may want to know of the outside world.
enum class question : std::uint8_t {
    cwd,
    process,        ///< the path of the running program
    library,        ///< the path of libpython, or of the program that has it built in
    caller,         ///< the path of the shared object or program that starts Python
    sys_version,    ///< libpython's version and build, as in sys.version
    locale,         ///< the name of the process's LC_CTYPE
    codeset,        ///< of a locale name: its encoding, if it is installed. On Windows, of "": the ANSI code page
    legacy,         ///< of Py_OptimizeFlag, Py_SetPath and their like: the value given, if any
    built_in,       ///< of a module name: whether libpython contains it
    kind,           ///< of a path, following links
    contents,       ///< of a path: its first `most_read` bytes; `unknown` if it opens and cannot be read
    link,           ///< of a path: the target, if it is a symbolic link
    real_path,      ///< of a path: itself with every link followed
    extension,      ///< of "directory/module": the file of that extension module
    pth_file,       ///< of a directory: one of the .pth files in it
    odd_name,       ///< of a directory: the entry whose name has the greatest `oddness`, unless all are ASCII
    archive_member, ///< of "archive/member": how the member is stored, and its first two bytes if it is not compressed
    registry,       ///< of a key: its default value
    registry_keys,  ///< of a key: the names of its children, one on each line
};

constexpr bool is_about_path(question what) noexcept {
    return what >= question::kind && what <= question::archive_member;
}

enum class finding : std::uint8_t {
    missing,
    found, ///< a plain answer, or a regular file
    executable,
    directory,
    special, ///< a FIFO, a socket or a device
    denied,
    failed, ///< the system gave another error, such as a loop of links; of an archive, that it is no zip
    compressed,
    unknown,
};

/// CPython reads no start-up file of this size or more.
inline constexpr std::size_t most_read = std::size_t{32} * 1024;

struct answer {
    finding status = finding::missing;
    text value{};

    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_file() const noexcept {
        return status == finding::found || status == finding::executable;
    }
};

PREFLIGHT_COLD constexpr bool is_utf8(std::string_view bytes) noexcept {
    while (!bytes.empty() && first_code_point(bytes).length != 0) bytes.remove_prefix(first_code_point(bytes).length);
    return bytes.empty();
}

/// 0 for ASCII, 1 for other UTF-8, and 2 for bytes that are not UTF-8.
PREFLIGHT_COLD constexpr int oddness(std::string_view name) noexcept {
    return is_ascii(name) ? 0 : (is_utf8(name) ? 1 : 2);
}

/// The name of an encoding, as the system gives it. The usual two are not copied.
constexpr answer codeset_answer(std::string_view name) noexcept {
    for (const std::string_view usual : {std::string_view("UTF-8"), std::string_view("ANSI_X3.4-1968")})
        if (name == usual) return {finding::found, text::borrow(usual)};
    return {finding::found, name};
}

/// One of 64 bits for a name, so that most names can be ruled out without a look-up.
constexpr std::uint64_t sieve_bit(std::string_view key) noexcept {
    return key.empty() ? 0 : std::uint64_t{1} << ((key.size() * 11 + static_cast<unsigned char>(key.back())) % 64);
}

/// The outside world as the passes see it: described, recorded or real.
class machine_view {
public:
    [[nodiscard]] virtual constexpr lookup variable(std::string_view key) const noexcept = 0;
    [[nodiscard]] virtual constexpr answer ask(question what, std::string_view subject) const noexcept = 0;
    /// The `sieve_bit` of each variable whose name begins with PYTHON, LC_ or LANG, and any others.
    [[nodiscard]] virtual constexpr std::uint64_t variable_sieve() const noexcept { return UINT64_MAX; }
    /// The command line that a config without argv is taken to have.
    [[nodiscard]] virtual constexpr rows<text> command_line() const noexcept { return {}; }

protected:
    constexpr machine_view() noexcept = default;
    constexpr machine_view(const machine_view&) noexcept = default;
    constexpr machine_view& operator=(const machine_view&) noexcept = default;
    constexpr ~machine_view() = default;
};

} // namespace preflight::cpython
