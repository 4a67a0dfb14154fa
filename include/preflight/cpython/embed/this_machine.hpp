#pragma once

#include <preflight/cpython/embed/file.hpp>
#include <preflight/cpython/embed/legacy.hpp>
#include <preflight/cpython/model/archive.hpp>
#include <preflight/cpython/model/path_syntax.hpp>

// Each shared object keeps its own copy of what is marked so, which is how `library_dir` finds the caller's.
#if defined(__GNUC__) && !defined(_WIN32)
#define PREFLIGHT_LOCAL __attribute__((visibility("hidden")))
#else
#define PREFLIGHT_LOCAL
#endif

namespace preflight::cpython {

namespace detail {

PREFLIGHT_LOCAL inline const char in_this_image = 0;

/// An address among libpython's constants. That of a function could be a stub in the program.
inline const void* in_libpython() noexcept { return Py_GetCopyright(); }

} // namespace detail

/// The machine that this process runs on.
class this_machine final : public machine_view {
public:
    using rare_answers = answer (*)(question, const text&);

    /// `rare` may be null if the settings rule out what `answer_rarely` is asked.
    explicit this_machine(const void* caller = &detail::in_this_image, rare_answers rare = answer_rarely) noexcept
        : caller_(caller), rare_(rare) {}

    [[nodiscard]] lookup variable(std::string_view key) const noexcept override {
        return system::variable(key, converted_);
    }
    [[nodiscard]] std::uint64_t variable_sieve() const noexcept override { return system::variable_sieve(); }

    [[nodiscard]] answer ask(question what, std::string_view subject) const noexcept override {
        if (what == question::codeset) return system::codeset(subject);
        return ask_slowly(what, subject);
    }

    PREFLIGHT_COLD static answer answer_rarely(question what, const text& key) noexcept {
        if (what == question::legacy) return if_any(detail::legacy_value(key));
        if (what == question::odd_name) return odd_name(key);
        return system::registry(key, what == question::registry_keys);
    }

    static bool is_built_in(std::string_view module) noexcept {
        for (const _inittab* entry = PyImport_Inittab; entry->name != nullptr; ++entry)
            if (same(entry->name, module)) return true;
        return false;
    }

private:
    static constexpr path_syntax syntax{header_target.is_windows()};

    [[nodiscard]] PREFLIGHT_COLD answer ask_slowly(question what, const text& key) const noexcept {
        switch (what) {
        case question::cwd:
            return system::working_directory();
        case question::process:
            return system::program();
        case question::library:
            return system::path_of_image(detail::in_libpython());
        case question::caller:
            return system::path_of_image(caller_);
        case question::sys_version:
        case question::locale:
            return {finding::found, what == question::locale ? std::setlocale(LC_CTYPE, nullptr) : Py_GetVersion()};
        case question::built_in:
            return {is_built_in(key) ? finding::found : finding::missing};
        case question::kind:
            return kind(key);
        case question::contents:
            return contents(key);
        case question::link:
            return system::link_target(key);
        case question::real_path:
            return system::real_path(key);
        case question::extension:
            return extension(key);
        case question::pth_file:
            return entry(key, {}, ".pth");
        case question::archive_member:
            return archive_member(key);
        default:
            return rare_ == nullptr ? answer() : rare_(what, key);
        }
    }

    static answer if_any(text&& value) noexcept {
        const finding status = value.empty() ? finding::missing : finding::found;
        return {status, std::move(value)};
    }

    static answer kind(const text& path) noexcept {
        const finding status = system::kind(path);
        return {status == finding::denied || status == finding::failed ? finding::missing : status};
    }

    static answer contents(const text& path) noexcept {
        const detail::file opened(path);
        answer reply{finding::found, opened.read(0, most_read)};
        reply.status = opened.status();
        return reply;
    }

    static answer extension(const text& stem) noexcept {
        const text directory = contains(stem, syntax.separator()) ? syntax.parent(stem) : ".";
        return entry(directory, concat({syntax.leaf(stem), "."}), syntax.windows ? ".pyd" : ".so");
    }

    PREFLIGHT_COLD static answer entry(const text& directory, std::string_view beginning,
                                       std::string_view end) noexcept {
        const text found = detail::find_entry(directory, beginning, end);
        if (found.empty()) return {};
        return {finding::found, syntax.join(directory, found)};
    }

    static answer odd_name(const text& directory) noexcept {
        text oddest;
        for (const text& name : system::names_in(directory))
            if (oddness(name) > oddness(oddest)) oddest = name;
        if (oddest.empty()) return {};
        return {finding::found, syntax.join(directory, oddest)};
    }

    static answer archive_member(const text& path) noexcept {
        for (std::size_t end = 1; end < path.size(); ++end) {
            if (!syntax.separates(path[end])) continue;
            const detail::file archive(first_part(path, end));
            if (archive.status() != finding::found) continue;
            text member;
            for (const char letter : rest_from(path, end + 1)) member += syntax.separates(letter) ? '/' : letter;
            return detail::find_zip_member(archive, member);
        }
        return {};
    }

    const void* caller_;
    rare_answers rare_;
    mutable list<text> converted_;
};

} // namespace preflight::cpython
