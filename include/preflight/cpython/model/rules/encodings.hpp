#pragma once

#include <preflight/core/suggestion.hpp>
#include <preflight/cpython/model/codecs.hpp>
#include <preflight/cpython/model/rules/questions.hpp>

// Encodings and their error handlers. Diagnosis runs these again on the values that the machine gave.
namespace preflight::cpython::ask {

inline constexpr auto encoding_rules = preflight::schema(
    rule<"bad-encoding">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id encodings[] = {"filesystem_encoding", "stdio_encoding"};
        for (const field_id id : encodings) {
            c.next_question();
            if (!is_set(c, id)) continue;
            const codec::kind type = find_codec(string(c, id), c.facts()).type;
            const bool is_code_page = is(c, with(on_windows) && since(14)) && starts_with(string(c, id), "cp");
            const bool reads_paths = id.position == encodings[0].position && !is(c, with(on_windows));
            const char* fault = "";
            if (type == codec::kind::unknown && !is_code_page) fault = "is no codec of the standard library";
            if (type == codec::kind::not_text) fault = "is not a text encoding";
            if (type == codec::kind::other_text && reads_paths) fault = "does not keep ASCII paths as they are";
            if (*fault != '\0') c.error("{} {}. Use utf-8, or leave it out.", {c.evidence(), fault});
        }
    }),
    rule<"filesystem-errors">([](audit& c) PREFLIGHT_COLD {
        const bool uses_locale = is(c, without(on_windows) && without(on_apple) && without(on_android));
        const text& handler = string(c, "filesystem_errors");
        if (!uses_locale || !is_set(c, "filesystem_errors") || is_one_of(handler, "strict surrogateescape")) return;
        if (!same(handler, "surrogatepass"))
            c.error("{filesystem_errors} cannot be used while Python starts. Use surrogateescape or strict.");
        else if (off(c, "utf8_mode") && (is(c, with(is_resolved)) || number(c, "_config_init") != 1)) // Py_UTF8Mode
            c.error("{filesystem_errors} works only in UTF-8 mode, and {utf8_mode}. Set utf8_mode = true as well.");
    }),
    rule<"stdio-errors">([](audit& c) PREFLIGHT_COLD {
        constexpr std::string_view known =
            "strict ignore replace backslashreplace surrogateescape surrogatepass xmlcharrefreplace namereplace";
        if (!is_set(c, "stdio_errors") || is_one_of(string(c, "stdio_errors"), known)) return;
        // A program may register a handler of its own later, unless Python checks the name as it starts.
        const bool is_checked = is(c, with(is_debug)) || on(c, "dev_mode");
        c.report(is_checked ? severity::error : severity::warning,
                 "{stdio_errors} is no standard error handler, so {}. Use one of {}.",
                 {is_checked ? "Python will not start" : "the first bad character raises LookupError",
                  phrase_of_words(known)});
    }),
    rule<"utf8-mode-overridden">([](audit& c) PREFLIGHT_COLD {
        if (chosen(c, "filesystem_encoding") && is_set(c, "filesystem_encoding") && on(c, "utf8_mode") &&
            !same(find_codec(string(c, "filesystem_encoding"), c.facts()).name, "utf-8"))
            c.warning("{filesystem_encoding} disagrees with {utf8_mode}: paths that are not ASCII are decoded one way "
                      "and encoded another. Leave one out.");
    }));

} // namespace preflight::cpython::ask
