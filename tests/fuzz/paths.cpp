// Paths of POSIX and Windows. The input is two of them, with a NUL between.
#include "fuzz.hpp"

#include <preflight/cpython/model/path_syntax.hpp>

#include <filesystem>

namespace {

using preflight::cpython::path_syntax;
constexpr path_syntax posix{false};
constexpr path_syntax windows{true};

/// The standard library's answer, in CPython's spelling: no separator at the end, no ".", and a root of "//" kept.
std::string standard_normal(std::string_view path) {
    const std::size_t slashes = std::min(path.find_first_not_of('/'), path.size());
    const std::string rooted = (slashes == 0 ? "" : "/") + std::string(path.substr(slashes));
    std::string normal = std::filesystem::path(rooted).lexically_normal().string();
    if (normal.size() > 1 && normal.back() == '/') normal.pop_back();
    if (normal == ".") return {};
    return slashes == 2 ? '/' + normal : normal;
}

void check_laws(path_syntax syntax, std::string_view path, std::string_view other) {
    const pf::text normal = syntax.normal(path);
    HOLDS(normal.size() <= path.size());
    // As in CPython, ".\C:" becomes "C:", which is another path.
    if (syntax.drive_size(normal) == syntax.drive_size(path)) {
        HOLDS(syntax.normal(normal) == normal);
        HOLDS(syntax.is_absolute(normal) == syntax.is_absolute(path));
    }
    HOLDS(!syntax.is_absolute(path) || syntax.is_absolute(normal));

    const char separator = syntax.separator();
    const std::string_view between(&separator, pf::contains(path, separator) ? 1 : 0);
    HOLDS(pf::concat({syntax.parent(path), between, syntax.leaf(path)}) == path);
    HOLDS(!pf::contains(syntax.leaf(path), separator));

    const pf::text joined = syntax.join(path, other);
    HOLDS(syntax.join(path, "") == normal && syntax.join("", path) == normal);
    if (syntax.is_absolute(other)) HOLDS(joined == syntax.normal(other));
    if (syntax.is_absolute(path) && syntax.drive_size(other) == 0) {
        HOLDS(syntax.is_absolute(joined));
        HOLDS(joined == syntax.join(normal, other));
    }
}

} // namespace

void fuzz::paths(std::string_view input) {
    const auto [path, other, found] = pf::cut(input, '\0');
    check_laws(posix, path, other);
    check_laws(windows, path, other);

    HOLDS(posix.normal(path) == standard_normal(path));
    if (!other.empty())
        HOLDS(posix.join(path, other) == standard_normal((std::filesystem::path(path) / other).string()) ||
              path.ends_with("//"));

    // Below its drive, a Windows path is a POSIX path with either separator.
    const std::string slashed = replaced(path, '\\', "/");
    HOLDS(windows.normal(path) == windows.normal(slashed));
    if (const std::size_t drive = windows.drive_size(path); !slashed.substr(drive).starts_with("//")) {
        const std::string expected = slashed.substr(0, drive) + standard_normal(slashed.substr(drive));
        HOLDS(windows.normal(path) == replaced(expected, '/', "\\"));
    }
}
