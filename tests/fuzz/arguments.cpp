// The framework's command line. The input is its words, with NULs between.
#include "../framework/app.hpp"
#include "fuzz.hpp"

namespace {

pf::loaded<app> load(const pf::list<pf::text>& words) { return pf::load<app>(pf::arguments(words)); }

std::string_view long_flag(std::size_t field) {
    for (const pf::binding& bound : pf::table_of<app>.bindings)
        if (bound.field == field && pf::detail::is_long_flag(bound)) return bound.name;
    return {};
}

/// The command line that gives the same values in the plainest way: --name=value, then "--" and the operands.
pf::list<pf::text> spell(const app_config& config) {
    pf::list<pf::text> words{"app"};
    const pf::store& values = config.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i].from.kind != pf::source::command_line || values.field(i).name == "files") continue;
        const pf::field_info scalar = pf::scalar_field(values.field(i));
        const auto add = [&](const pf::cell& value) {
            words.push_back(pf::concat({long_flag(i), "=", pf::plain_value(scalar, value)}));
        };
        if (values.field(i).type.shape != pf::shape::list) add(values[i]);
        for (const pf::text& item : values[i].items) add(pf::item_value(scalar, item));
    }
    words.push_back("--");
    words.append(values[values.table().find("files")].items);
    return words;
}

} // namespace

void fuzz::arguments(std::string_view input) {
    pf::list<pf::text> words{"app"};
    for (const std::string_view word : split(input, '\0')) words.push_back(word);
    const pf::loaded<app> outcome = load(words);
    if (outcome) {
        const pf::store& values = outcome->values();
        for (std::size_t i = 0; i < values.size(); ++i) HOLDS(pf::in_domain(values.field(i), values[i]));
        const pf::loaded<app> again = load(spell(*outcome));
        HOLDS(again && *again == *outcome);
        return;
    }
    check_failure(outcome.error());

    // Whatever comes before it, a secret is not shown.
    constexpr std::string_view secret = "swordfish";
    if (pf::contains(input, secret)) return;
    words.push_back(pf::concat({"--pin=", secret}));
    const pf::loaded<app> with_secret = load(words);
    HOLDS(with_secret || !pf::contains(with_secret.error().message(), secret));
}
