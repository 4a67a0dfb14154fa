// Writes docs/fields.md to standard output. Given that file, it checks that the file is current instead.
#include "../support/generated_page.hpp"

#include <preflight/cpython/model.hpp>
#include <preflight/render/markdown.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

constexpr cpy::target shown{.version = {3, 14}};

pf::text label(pf::condition where) {
    constexpr std::pair<cpy::trait, const char*> traits[] = {
        {cpy::on_windows, "Windows"},      {cpy::on_apple, "Apple"},       {cpy::on_ios, "iOS"},
        {cpy::on_android, "Android"},      {cpy::is_debug, "debug build"}, {cpy::is_free_threaded, "free-threaded"},
        {cpy::has_stats, "pystats build"}, {cpy::has_jit, "JIT build"}};
    pf::text phrase;
    if ((where.required & cpy::version_traits) != 0)
        phrase = pf::format("since 3.{}", {pf::to_text(cpy::minor_of({where.required}))});
    if ((where.excluded & cpy::version_traits) != 0)
        pf::add_to_phrase(phrase, pf::format("before 3.{}", {pf::to_text(cpy::minor_of({where.excluded}))}));
    for (const auto& [trait, words] : traits) {
        if ((where.required & trait) != 0) pf::add_to_phrase(phrase, words);
        if ((where.excluded & trait) != 0) pf::add_to_phrase(phrase, pf::concat({"not ", words}));
    }
    // A source that older versions read too, though their struct has no such field.
    if (phrase.empty() && (where.excluded & cpy::is_unsupported) != 0) phrase = "every version";
    return phrase;
}

pf::text preset_differences() {
    const cpy::config presets[] = {
        {cpy::compat, shown}, {cpy::python, shown}, {cpy::isolated, shown}, {cpy::embedded, shown}};
    pf::text table = "| Field | `compat` | `python` | `isolated` | `embedded` |\n|---|---|---|---|---|\n";
    for (std::size_t i = 0; i < cpy::schema.size; ++i) {
        const pf::field_info& field = presets[0].values().field(i);
        pf::text row = pf::format("| {} |", {pf::markdown_code(field.name)});
        bool differs = false;
        for (const cpy::config& preset : presets) {
            differs = differs || !preset.values()[i].same_value(presets[0].values()[i]);
            row += pf::format(" {} |", {pf::markdown_code(pf::show_value(field, preset.values()[i]))});
        }
        if (differs) table += pf::concat({row, "\n"});
    }
    return table;
}

pf::text page() {
    return pf::format(R"(# CPython's fields

This page is generated from the schema by `tests/framework/python_fields.cpp`. The values are those for CPython 3.14 on
POSIX, before any source is read. A source counts only where the preset lets CPython read it: variables need
`use_environment`, flags need `parse_argv`, and the `Py_*Flag` globals belong to `compat`.

## Fields

The default is the value in `cpy::embedded`.

{}
## Where the presets differ

{})",
                      {pf::to_markdown(cpy::config(cpy::embedded, shown), label), preset_differences()});
}

} // namespace

int main(int argc, char** argv) { return print_or_compare(page(), argc, argv); }
