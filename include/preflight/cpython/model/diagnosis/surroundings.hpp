#pragma once

#include <preflight/cpython/model/paths/own_fields.hpp>
#include <preflight/cpython/model/read/bindings.hpp>

// Files and directories that the settings name, or that override them.
namespace preflight::cpython::detail {

PREFLIGHT_COLD constexpr void check_exists(resolving& r, field_id id, std::string_view path) noexcept {
    if (path.empty() || contains(path, ".zip/")) return;
    const answer found = r.machine.ask(question::kind, path);
    const bool is_plain_file = found.is_file() && !r[id].items.empty() &&
                               r.machine.ask(question::archive_member, concat({path, "/x"})).status == finding::failed;
    if (found.status != finding::missing && !is_plain_file) return;
    r.report(severity::warning, "path-missing", "{q}, in {}{}, {}.",
             {path, r.values().field(id.position).name, origin_remark(r[id].from),
              is_plain_file ? "is a file, and no zip. Name its directory"
                            : "does not exist. Create it, or correct the path"});
}

PREFLIGHT_COLD constexpr void check_surroundings(resolving& r, const store& given) noexcept {
    constexpr field_id named[] = {"priority_paths",  "extra_paths", "site_dirs",       "executable",
                                  "base_executable", "base_prefix", "base_exec_prefix"};
    for (const field_id id : named) {
        if (!r[id].from.is_chosen()) continue;
        check_exists(r, id, r.string(id));
        for (const text& path : r[id].items) check_exists(r, id, path);
    }

    if (!r.trace().pth_file.empty()) {
        text changed;
        for (std::size_t i = 0; i < field_count; ++i)
            if (same(r.values()[i].from.detail, "the ._pth file")) add_to_phrase(changed, given.field(i).name);
        r.report(severity::warning, "pth-overrides",
                 "{q} overrides {}. Remove the file, or set home, which disables it.", {r.trace().pth_file, changed});
    }
    if (r["tracemalloc"].number > 65535) {
        r.report(severity::error, "out-of-range", "{} is more frames than tracemalloc keeps. Use at most 65535.",
                 {r.shown("tracemalloc")});
    }
    if (same(r.string("filesystem_encoding"), "ascii") && !r["filesystem_encoding"].from.is_chosen()) {
        r.report(severity::warning, "ascii-locale",
                 "Python will take paths and output for ASCII, since the locale is {q}. Set utf8_mode = true.",
                 {r.trace().locale});
    }
}

} // namespace preflight::cpython::detail
