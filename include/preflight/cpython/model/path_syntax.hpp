#pragma once

#include <preflight/core/format.hpp>

namespace preflight::cpython {

/// Paths as text, by the rules of POSIX or of Windows, whatever the host is.
struct path_syntax {
    bool windows = false;

    [[nodiscard]] PREFLIGHT_INLINE constexpr char separator() const noexcept { return windows ? '\\' : '/'; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr char delimiter() const noexcept { return windows ? ';' : ':'; }
    [[nodiscard]] constexpr bool separates(char letter) const noexcept {
        return letter == '/' || (windows && letter == '\\');
    }

    /// The length of "C:" or "\\server\share" at the start of a path.
    [[nodiscard]] PREFLIGHT_COLD constexpr std::size_t drive_size(std::string_view path) const noexcept {
        if (!windows || path.size() < 2) return 0;
        if (!separates(path[0]) || !separates(path[1])) return path[1] == ':' ? 2 : 0;
        std::size_t size = 2;
        for (int separators = 0; size < path.size(); ++size)
            if (separates(path[size]) && ++separators == 2) break;
        return size;
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr bool is_absolute(std::string_view path) const noexcept {
        if (!windows) return !path.empty() && path[0] == '/';
        const std::size_t drive = drive_size(path);
        return drive > 2 || (drive == 2 && path.size() > 2 && separates(path[2]));
    }

    /// Everything before the last separator: the parent of "/usr" is empty.
    [[nodiscard]] PREFLIGHT_COLD constexpr std::string_view parent(std::string_view path) const noexcept {
        const std::size_t last = find_last(path, separator());
        return first_part(path, last == not_found ? 0 : last);
    }
    [[nodiscard]] PREFLIGHT_COLD constexpr std::string_view leaf(std::string_view path) const noexcept {
        return rest_from(path, find_last(path, separator()) + 1);
    }

    /// Without ".", ".." and repeated separators. What comes to nothing is empty.
    [[nodiscard]] PREFLIGHT_COLD constexpr text normal(std::string_view path) const noexcept {
        const char* letters = path.data();
        const std::size_t size = path.size();
        const char own = separator();
        std::size_t root = drive_size(path);
        const bool is_rooted = root < size && separates(letters[root]);
        if (is_rooted) ++root;
        if (!windows && starts_with(path, "//") && !starts_with(path, "///")) root = 2;
        if (is_plain(rest_from(path, root)) && !(windows && contains(first_part(path, root), '/'))) return path;

        text result;
        for (std::size_t i = 0; i < root; ++i) result += separates(letters[i]) ? own : letters[i];
        list<std::string_view> kept;
        for (std::size_t begin = root, end = root; begin < size; begin = ++end) {
            while (end < size && letters[end] != '/' && letters[end] != own) ++end;
            const std::string_view part(letters + begin, end - begin);
            const bool climbs = same(part, "..");
            if (climbs && !kept.empty() && !same(kept.back(), ".."))
                kept.resize(kept.size() - 1);
            else if (!part.empty() && !same(part, ".") && !(climbs && is_rooted))
                kept.emplace_back() = part;
        }
        for (std::size_t i = 0; i < kept.size(); ++i) {
            if (i != 0) result += own;
            result += kept[i];
        }
        return result;
    }

    /// `relative` below `base`, unless it is absolute. The result is normal.
    [[nodiscard]] PREFLIGHT_COLD constexpr text join(std::string_view base, std::string_view relative) const noexcept {
        if (base.empty() || is_absolute(relative) || drive_size(relative) != 0) return normal(relative);
        if (!relative.empty() && separates(relative[0])) base = first_part(base, drive_size(base));
        text joined = base;
        if (!base.empty() && !relative.empty() && !separates(base.back()) && !separates(relative[0]))
            joined += separator();
        joined += relative;
        return normal(joined);
    }

private:
    /// A quick test that spares most paths the work of `normal`.
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_plain(std::string_view path) const noexcept {
        const char own = separator();
        char previous = own;
        for (const char letter : path) {
            if ((previous == own && (letter == own || letter == '.')) || (windows && letter == '/')) return false;
            previous = letter;
        }
        return previous != own || path.empty();
    }
};

} // namespace preflight::cpython
