#pragma once

#include <preflight/cpython/model/paths/disk.hpp>

namespace preflight::cpython::detail {

/// Finds the modules that CPython imports while it starts, as its importers would.
class import_search : public disk {
public:
    using disk::disk;

    struct location {
        finding status = finding::missing; ///< found, compressed, unknown, or missing
        std::size_t entry = 0;             ///< in the search path
        int compiled_for = 0;              ///< the minor version of a module that is there only as bytecode, if known
    };

    /// `module` is a path without its suffix, below one entry of the search path.
    [[nodiscard]] PREFLIGHT_COLD constexpr location find_in(std::size_t entry, std::string_view module) const noexcept {
        const text& base = r.trace().startup_paths[entry];
        const finding base_kind = base.empty() ? finding::directory : kind(base);
        const bool is_folder = base_kind == finding::directory;
        if (base_kind == finding::missing && !contains(base, is_windows ? ".zip\\" : ".zip/")) return {};
        const text source = concat({base, base.empty() ? "" : "/", module, ".py"});
        const answer plain_module = ask(is_folder ? question::kind : question::archive_member, source);
        if (plain_module.status == finding::failed) return {};
        if (is_folder ? plain_module.is_file() : plain_module.status != finding::missing)
            return {is_folder ? finding::found : plain_module.status, entry};
        const answer compiled = ask(is_folder ? question::contents : question::archive_member, concat({source, "c"}));
        if (compiled.status != finding::found && compiled.status != finding::compressed) return {};
        // Each minor version has fifty magic numbers: 3450 to 3499 are 3.11's.
        const auto byte = [&compiled](std::size_t index) { return static_cast<unsigned char>(compiled.value[index]); };
        return {compiled.status, entry, compiled.value.size() < 2 ? 0 : (byte(0) + 256 * byte(1)) / 50 - 58};
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr location find(std::string_view module) const noexcept {
        for (std::size_t entry = 0; entry < r.trace().startup_paths.size(); ++entry)
            if (const location found = find_in(entry, module); found.status != finding::missing) return found;
        return {};
    }

    /// The entry from which an extension module is imported, which is never an archive; `built_in` or `not_found`.
    [[nodiscard]] PREFLIGHT_COLD constexpr std::size_t find_extension(std::string_view module) const noexcept {
        if (is_windows || r.machine.ask(question::built_in, module).status == finding::found) return built_in;
        const list<text>& paths = r.trace().startup_paths;
        for (std::size_t entry = 0; entry < paths.size(); ++entry)
            if (ask(question::extension, r.syntax.join(paths[entry], module)).status == finding::found) return entry;
        return not_found;
    }
    [[nodiscard]] constexpr bool has_extension(std::string_view module) const noexcept {
        return find_extension(module) != not_found;
    }

    /// Whether Python can decode a path without escaping any of its bytes.
    [[nodiscard]] PREFLIGHT_COLD constexpr bool is_decodable(std::string_view path) const noexcept {
        return is_ascii(path) || (uses_codec("utf-8") ? is_utf8(path) : !uses_codec("ascii"));
    }

    static constexpr std::size_t built_in = not_found - 1;
};

} // namespace preflight::cpython::detail
