#pragma once

#include <preflight/cpython/model/exposure.hpp>

namespace preflight::cpython::detail {

/// A second initialization keeps -X warn_default_encoding only by parsing it again. This gives it a command line with
/// no other option, which leaves `argv` as it is.
PREFLIGHT_COLD inline void repeat_encoding_flag(store& values) noexcept {
    const auto at = [&values](field_id id) -> cell& { return values[id.position]; };
    if (at("warn_default_encoding").from.kind != source::command_line) return;
    list<text> words;
    words.resize(3);                                // the program, the option, and the end of the options
    for (const text& option : at("xoptions").items) // the last one, whose value sys._xoptions shows
        if (same(cut(option, '=').before, "warn_default_encoding")) words[1] = concat({"-X", option});
    if (words[1].empty()) return;
    words[2] = "--";
    list<text>& argv = at("argv").items;
    // The parser puts back a first word of "-c" or "-m", and an empty one that stands alone.
    const bool is_put_back =
        !at("run_command").is_unset || !at("run_module").is_unset || (argv.size() == 1 && argv[0].empty());
    for (std::size_t i = is_put_back ? 1 : 0; i < argv.size(); ++i) words.push_back(argv[i]);
    argv = std::move(words);
    at("parse_argv").number = 1;
}

} // namespace preflight::cpython::detail
