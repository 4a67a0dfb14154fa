#pragma once

#include <preflight/cpython/model/read/splitter.hpp>
#include <preflight/cpython/model/read/usage.hpp>

namespace preflight::cpython::detail {

PREFLIGHT_COLD constexpr bool exit_with(resolving& r, int code, text&& output) noexcept {
    r.outcome.is_exit = true;
    r.outcome.exit_code = code;
    r.outcome.output = std::move(output);
    return false;
}

PREFLIGHT_COLD constexpr bool misused(resolving& r, const char* fault, std::string_view word) noexcept {
    r.refuse("bad-usage", "The argument {q} {}. See --help; a host with options of its own sets parse_argv = false.",
             {word, fault});
    return exit_with(r, 2, {});
}

/// What is left for sys.argv, from the program on.
constexpr void keep_program_arguments(resolving& r, const list<text>& words, std::size_t first) noexcept {
    const bool has_command = !r["run_command"].is_unset;
    const bool has_program = has_command || !r["run_module"].is_unset;
    if (!has_program && first < words.size() && !same(words[first], "-") && r["run_filename"].is_unset)
        r.put("run_filename", words[first], "the script", source::command_line);
    list<text> kept;
    if (has_program) kept.emplace_back().refer_to(has_command ? "-c" : "-m");
    kept.append(words, first);
    r["argv"].items = std::move(kept);
}

/// The whole command line. False for help, the version and bad usage.
template <bool Parses>
PREFLIGHT_OUTLINE constexpr bool parse_command_line(resolving& r, const list<text>& words) noexcept {
    splitter<Parses> options(words, r.target);
    std::size_t version_requests = 0;
    for (option_kind next = options.next(); next != option_kind::end; next = options.next()) {
        if (next == option_kind::help) return exit_with(r, 0, usage(r, words[0], options.word));
        if (next == option_kind::unknown) return misused(r, "is not an option of Python", options.word);
        if (next == option_kind::lacks_value) return misused(r, "needs a value after it", options.word);
        if (next == option_kind::version) ++version_requests;
        if (next != option_kind::flag) continue;
        if (!options.apply(r, main_phase)) return exit_with(r, 2, {});
        if (options.names_program()) break;
    }
    if (version_requests != 0) return exit_with(r, 0, version_line(r, version_requests > 1));
    keep_program_arguments(r, words, options.index);
    r["parse_argv"].number = 2; // CPython's mark for "already parsed"
    return true;
}

/// Filters from outside come first, each once and only if the program has not given it too; then the program's own.
PREFLIGHT_OUTLINE constexpr void order_warning_filters(resolving& r, list<text>&& from_code) noexcept {
    list<text>& filters = r["warnoptions"].items;
    if (filters.size() + from_code.size() > 1 && !filters.empty()) {
        list<name_index::slot> table;
        table.resize(slots_for(filters.size() + from_code.size()));
        const auto is_new = [&table](std::string_view filter) {
            name_index::slot& slot = table[name_index{table.view()}.probe(filter)];
            return exchanged(slot, {filter, 0}).position == not_found;
        };
        for (const text& filter : from_code) is_new(filter);
        // The table refers to the texts' bytes, which a move leaves in place; a swap keeps those of a repeat alive.
        std::size_t kept = 0;
        for (text& filter : filters)
            if (is_new(filter)) std::swap(filters[kept++], filter);
        filters.resize(kept);
    }
    for (text& filter : from_code) filters.emplace_back() = std::move(filter);
}

/// Reads the command line and the warning filters.
template <exposure E>
constexpr bool read_command_line(resolving& r) noexcept {
    const list<text>& argv = r["argv"].items;
    const bool parses = E.command_line && r["parse_argv"].number == 1;
    const bool keeps_original = r["orig_argv"].items.empty() && !argv.empty() && (argv.size() > 1 || !argv[0].empty());
    // Parsing makes a new argv, so the old one can be moved.
    if (keeps_original) r.put("orig_argv", std::move(r["argv"].items), "a copy of argv");
    if (keeps_original && !parses) r["argv"].items = r["orig_argv"].items;

    cell& filters = r["warnoptions"];
    list<text> from_code = std::move(filters.items);
    [[maybe_unused]] const auto add_filter = [&filters](const char* filter, const char* reason) {
        filters.items.emplace_back() = text::borrow(filter);
        if (!filters.from.is_chosen()) filters.from.become(source::implied, reason);
    };
    if constexpr (E.added_filters)
        if (r.on("dev_mode")) add_filter("default", "dev_mode");
    read_phase<E>(r, warning_phase);
    if constexpr (E.command_line)
        if (parses && !parse_command_line<E.command_line>(r, keeps_original ? r["orig_argv"].items : argv))
            return false;
    if constexpr (E.added_filters) {
        if (const std::int64_t level = r["bytes_warning"].number; level != 0)
            add_filter(level > 1 ? "error::BytesWarning" : "default::BytesWarning", "bytes_warning");
        order_warning_filters(r, std::move(from_code));
    } else {
        filters.items = std::move(from_code);
    }

    if (argv.empty()) r["argv"].items.emplace_back();
    if (cell& script = r["run_filename"]; !script.is_unset && !r.syntax.is_absolute(script.string))
        script.string = r.absolute(script.string);
    return true;
}

} // namespace preflight::cpython::detail
