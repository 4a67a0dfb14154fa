#pragma once

#include <preflight/cpython/embed/python.hpp>
#include <preflight/cpython/model/schema.hpp>

// Settings that a host can turn into a config without holding any parser.
namespace preflight::cpython::detail {

/// Whether nothing is left to parse or to find out of range: the settings are numbers and plain text, and what is given
/// at run time is any text at all.
constexpr bool is_plain(const store& values, rows<assignment> steps) noexcept {
    for (const assignment& step : steps)
        if (values.needs_parsing(step, step.field)) return false;
    for (std::size_t i = 0; i < values.size(); ++i)
        if (values[i].is_unknown && (values.field(i).type.is_number() || values.field(i).is_fallible())) return false;
    return true;
}

/// The steps that count on this target, without the numbers that a later step replaces.
template <std::size_t Capacity>
struct lasting_steps {
    fixed_list<assignment, Capacity> steps{};
    std::size_t count = 0;

    constexpr explicit lasting_steps(rows<assignment> all) noexcept {
        const variant facts = header_target;
        std::size_t last[field_count]{};
        for (std::size_t i = 0; i < all.count; ++i)
            if (all[i].what == assignment::action::number && all[i].where.holds(facts)) last[all[i].field] = i;
        for (std::size_t i = 0; i < all.count; ++i) {
            const bool is_replaced = all[i].what == assignment::action::number && last[all[i].field] != i;
            if (!is_replaced && all[i].where.holds(facts)) steps.items[count++] = all[i];
        }
    }
};

PREFLIGHT_COLD inline config plain_config(const schema_table& table, rows<assignment> steps) noexcept {
    store values(table, header_target);
    for (const assignment& step : steps) values.apply_plain(step, step.field);
    return config(std::move(values));
}

} // namespace preflight::cpython::detail
