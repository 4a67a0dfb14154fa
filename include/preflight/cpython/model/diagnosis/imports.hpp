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
        if (base_kind == finding::missing && !contains(base, windows ? ".zip\\" : ".zip/")) return {};
        const text source = concat({base, base.empty() ? "" : "/", module, ".py"});
        const answer plain_module = ask(is_folder ? question::kind : question::archive_member, source);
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

    /// Whether an extension module can be imported, which it cannot from an archive.
    [[nodiscard]] PREFLIGHT_COLD constexpr bool has_extension(std::string_view module) const noexcept {
        if (windows || r.machine.ask(question::built_in, module).status == finding::found) return true;
        for (const text& entry : r.trace().startup_paths)
            if (ask(question::extension, r.syntax.join(entry, module)).status == finding::found) return true;
        return false;
    }
};

} // namespace preflight::cpython::detail
