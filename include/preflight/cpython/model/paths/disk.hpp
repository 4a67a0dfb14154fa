#pragma once

#include <preflight/cpython/model/codecs.hpp>
#include <preflight/cpython/model/resolution.hpp>

namespace preflight::cpython::detail {

/// A host that is sure of UTF-8 does not hold the table of codecs.
template <bool MayBeAnother>
constexpr codec codec_named([[maybe_unused]] resolving& r, [[maybe_unused]] std::string_view written) noexcept {
    if constexpr (MayBeAnother)
        return find_codec(written, r.values().facts());
    else
        return utf8_codec;
}

/// The file system as the path passes use it: it notes every place tried, and knows the names of an installation.
class disk {
public:
    PREFLIGHT_COLD constexpr explicit disk(resolving& state) noexcept : r(state), is_windows(state.syntax.windows) {
        const target& wanted = r.target;
        const text minor = to_text(r.minor());
        const std::string_view threads = wanted.free_threaded ? "t" : "";
        platlibdir = r.string("platlibdir");
        if (platlibdir.empty()) platlibdir = wanted.build.platlibdir.view();
        if (platlibdir.empty()) platlibdir = is_windows ? "DLLs" : "lib";
        versioned = concat({"python3.", minor, threads});
        const bool is_conda_layout = wanted.build.conda && r.minor() >= 15;
        const auto windows_or = [&](const char* conda, const char* windows, const char* others) {
            if (!is_windows) return others;
            return is_conda_layout ? conda : windows;
        };
        const format_arguments parts{platlibdir, versioned};
        stdlib = format(windows_or("{}\\python", "Lib", "{}/{}"), parts);
        extensions = format(windows_or("{}\\python\\lib-dynload", "{}", "{}/{}/lib-dynload"), parts);
        const std::string_view debug = wanted.debug ? "_d" : "";
        if (!is_windows) zip = concat({platlibdir, "/"});
        zip = concat({zip, "python3", minor, is_windows ? debug : threads, ".zip"});
    }
    PREFLIGHT_COLD constexpr ~disk() {} // NOLINT(modernize-use-equals-default): GCC 12 drops the attribute
    disk(const disk&) = delete;
    disk& operator=(const disk&) = delete;

    resolving& r;
    bool is_windows;
    text platlibdir;
    text versioned; ///< "python3.14t"
    text stdlib;    ///< these three are relative to a prefix
    text extensions;
    text zip;

    [[nodiscard]] PREFLIGHT_INLINE constexpr std::string_view parent(std::string_view path) const noexcept {
        return r.syntax.parent(path);
    }

    /// Joins as CPython does, which on POSIX puts no separator after a one-letter directory and has a longest path.
    PREFLIGHT_COLD constexpr text join(std::string_view base, std::string_view relative) noexcept {
        if (r.minor() < 13 && base.empty() && same(relative, ".")) return relative;
        if (is_windows || base.empty() || r.syntax.is_absolute(relative)) return r.syntax.join(base, relative);
        if (base.size() + relative.size() >= 4096 && characters(base) + characters(relative) >= 4096) r.too_long = base;
        if (base.size() == 1 || (base.size() <= 4 && is_one_character(base)))
            return r.syntax.normal(concat({base, relative}));
        return r.syntax.join(base, relative);
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr finding kind(std::string_view path) const noexcept {
        return ask(question::kind, path).status;
    }
    [[nodiscard]] PREFLIGHT_COLD constexpr bool is_file(std::string_view path) const noexcept {
        return ask(question::kind, path).is_file();
    }
    [[nodiscard]] constexpr bool is_directory(std::string_view path) const noexcept {
        return kind(path) == finding::directory;
    }
    template <exposure E>
    [[nodiscard]] PREFLIGHT_COLD constexpr bool is_executable(std::string_view path) const noexcept {
        if (E.other_platforms && is_windows) return has_suffix(path, ".exe") && is_file(path);
        return kind(path) == finding::executable;
    }
    [[nodiscard]] PREFLIGHT_COLD constexpr bool has_suffix(std::string_view path,
                                                           std::string_view suffix) const noexcept {
        if (!is_windows || path.size() < suffix.size()) return ends_with(path, suffix);
        return same_ignoring_case(rest_from(path, path.size() - suffix.size()), suffix);
    }
    [[nodiscard]] PREFLIGHT_COLD constexpr answer ask(question what, std::string_view path) const noexcept {
        if (path.empty()) return {};
        if (contains(path, unencodable)) return {what == question::contents ? finding::failed : finding::missing};
        return r.machine.ask(what, path);
    }

    /// Below a directory, joined plainly and not as CPython does.
    [[nodiscard]] PREFLIGHT_COLD constexpr bool holds_file(std::string_view base,
                                                           std::string_view relative) const noexcept {
        return is_file(r.syntax.join(base, relative));
    }
    [[nodiscard]] PREFLIGHT_COLD constexpr bool holds_directory(std::string_view base,
                                                                format_arguments relative) const noexcept {
        return is_directory(r.syntax.join(base, concat(relative)));
    }

    /// Completes a sentence about a path that should be a directory. `otherwise` is for one that is.
    [[nodiscard]] PREFLIGHT_COLD constexpr const char* fault_of_directory(std::string_view path,
                                                                          const char* otherwise) const noexcept {
        const finding status = kind(path);
        if (status == finding::directory) return otherwise;
        return status == finding::missing ? "does not exist" : "is not a directory";
    }

    /// The newest version but ours, as "3.12" or "3.14t", in whose library folder a prefix has `sign`; empty if none.
    [[nodiscard]] PREFLIGHT_COLD constexpr text other_version_in(std::string_view prefix,
                                                                 std::string_view sign) const noexcept {
        for (int attempt = 2 * (newest_minor + 3); attempt >= 2 * 6; --attempt) {
            text name = concat({"3.", to_text(attempt / 2), attempt % 2 == 0 ? "" : "t"});
            if (!ends_with(versioned, name) && kind(concat({prefix, "/lib/python", name, sign})) != finding::missing)
                return name;
        }
        return {};
    }

    PREFLIGHT_COLD constexpr bool note(std::string_view path, const char* purpose, bool found) noexcept {
        place& added = r.trace().tried.emplace_back();
        added.path = plain(path);
        added.purpose = purpose;
        added.found = found;
        return found;
    }

    enum class landmark : std::uint8_t { stdlib, zip, extensions, source_tree };

    /// Whether a directory is a prefix, by one of the signs that CPython goes by.
    PREFLIGHT_COLD constexpr bool has(std::string_view prefix, landmark sign) noexcept {
        constexpr const char* purposes[] = {"standard library", "zipped standard library", "extension modules",
                                            "sources"};
        const std::string_view names[] = {stdlib, zip, extensions, "Lib"};
        const bool is_module = sign == landmark::stdlib || sign == landmark::source_tree;
        const text path = join(prefix, concat({names[static_cast<std::size_t>(sign)], is_module ? "/os.py" : ""}));
        bool found = sign == landmark::extensions ? is_directory(path) : is_file(path);
        if (!found && sign == landmark::stdlib) found = is_file(concat({path, "c"}));
        return note(path, purposes[static_cast<std::size_t>(sign)], found);
    }

    /// The nearest directory from `start` up that has the landmark; empty if none has. The root is never tried.
    PREFLIGHT_COLD constexpr std::string_view search_up(std::string_view start, landmark sign) noexcept {
        while (!start.empty() && r.too_long.empty() && !has(start, sign)) start = parent(start);
        return start;
    }

    /// Reads one of CPython's start-up files, as far as its first NUL. One that would stop CPython stops the passes.
    PREFLIGHT_COLD constexpr answer read(std::string_view path, const char* purpose, bool skips_failures) noexcept {
        answer file = ask(question::contents, path);
        // The path search takes a read that fails for the end of the file.
        if (file.status == finding::unknown || (file.status == finding::directory && !is_windows))
            file.status = finding::found;
        note(path, purpose, file.status == finding::found);
        const char* fault = "";
        if (file.status == finding::special) fault = "is a pipe or a device, on which Python could wait for ever";
        if (file.status == finding::failed && !skips_failures)
            fault = "cannot be opened: a part of its path is a file, is too long, is a loop of links, "
                    "or is not in the encoding of the locale";
        if (file.value.size() >= most_read) fault = "is larger than the 32 kB that Python reads";
        if (*fault != '\0') {
            r.refuse("startup-file", "The {} {q} {}. Repair or remove it.", {purpose, plain(path), fault});
            return {finding::failed};
        }
        file.value = cut(file.value, '\0').before;
        return file;
    }

    /// Without the marks that `from_utf8` leaves.
    PREFLIGHT_COLD static constexpr text plain(std::string_view path) noexcept {
        text result;
        for (pieces part(path, unencodable); part.next();) result += *part;
        return result;
    }

    /// Strips what Python's str.strip strips, from text that `read` gave.
    PREFLIGHT_COLD static constexpr std::string_view strip(std::string_view line) noexcept {
        std::size_t begin = not_found;
        std::size_t end = 0;
        for (std::size_t i = 0, size = 0; i < line.size(); i += size) {
            const code_point next = first_code_point(rest_from(line, i));
            size = next.length == 0 ? 1 : next.length;
            if (is_white(next.value)) continue;
            if (begin == not_found) begin = i;
            end = i + size;
        }
        return rest_from(first_part(line, end), begin);
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr bool uses_codec(std::string_view codec_name) const noexcept {
        return same(r.path_codec, codec_name);
    }

    /// Start-up files are UTF-8 whatever the locale is, while the paths in them are opened in the locale's encoding.
    template <exposure E>
    [[nodiscard]] PREFLIGHT_COLD constexpr text from_utf8(std::string_view contents) const noexcept {
        if (!E.encodings || is_windows || is_ascii(contents) || uses_codec("utf-8")) return contents;
        const bool is_latin1 = uses_codec("iso8859-1");
        text result;
        while (!contents.empty()) {
            const code_point next = first_code_point(contents);
            const std::size_t length = next.length == 0 ? 1 : next.length;
            if (length > 1 && is_latin1 && next.value < 0x100) {
                result += static_cast<char>(next.value);
            } else {
                if (length > 1) result += unencodable;
                result += first_part(contents, length);
            }
            contents = rest_from(contents, length);
        }
        return result;
    }

private:
    /// Stands ahead of a character that the locale cannot encode. No path with one can be opened.
    static constexpr char unencodable = '\0';

    static constexpr bool is_white(std::uint32_t letter) noexcept {
        if (letter < 0x80) return (letter >= 9 && letter <= 13) || (letter >= 0x1C && letter <= 0x20);
        return letter == 0x85 || letter == 0xA0 || letter == 0x1680 || (letter >= 0x2000 && letter <= 0x200A) ||
               letter == 0x2028 || letter == 0x2029 || letter == 0x202F || letter == 0x205F || letter == 0x3000;
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr std::size_t characters(std::string_view path) const noexcept {
        if (!uses_codec("utf-8")) return path.size();
        std::size_t count = 0;
        for (std::size_t i = 0; i < path.size(); ++count) {
            const std::size_t length = first_code_point(rest_from(path, i)).length;
            i += length == 0 ? 1 : length;
        }
        return count;
    }
    [[nodiscard]] constexpr bool is_one_character(std::string_view path) const noexcept {
        return !is_ascii(path[0]) && characters(path) == 1;
    }
};

} // namespace preflight::cpython::detail
