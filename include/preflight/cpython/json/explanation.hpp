#pragma once

#include <preflight/cpython/json/bytes.hpp>
#include <preflight/cpython/model/explain.hpp>

namespace preflight::cpython {

namespace detail {

/// An unset number is CPython's own sentinel, and unset text is null.
inline json value_json(const field_info& field, const cell& value) {
    if (field.type.shape == shape::boolean && (value.number == 0 || value.number == 1)) return value.number == 1;
    if (field.type.is_number()) return value.number;
    if (field.type.shape == shape::text) return value.is_unset ? json() : json(to_json_text(value.string));
    json items = json::array();
    for (const text& item : value.items) items.push_back(to_json_text(item));
    return items;
}

inline json problems_json(const list<problem>& problems) {
    json items = json::array();
    for (const problem& each : problems) {
        items.push_back({{"severity", each.severity == severity::error ? "error" : "warning"},
                         {"rule", to_json_text(each.rule)},
                         {"message", to_json_text(each.message)}});
    }
    return items;
}

inline json explanation_json(const explanation& report) {
    constexpr const char* statuses[] = {"ok", "error", "exit"};
    json document = {{"status", statuses[static_cast<std::size_t>(report.status)]},
                     {"exit_code", report.exit_code},
                     {"stages", json::array()},
                     {"fields", json::object()},
                     {"problems", problems_json(report.problems)}};
    for (const planned_stage& each : report.plan.stages)
        if (each.runs) document["stages"].push_back(each.name);
    const store& values = report.resolved.values();
    for (std::size_t i = 0; report.status == status::ok && i < values.size(); ++i) {
        if (!values.has(i)) continue;
        document["fields"][std::string(values.field(i).name)] = {{"value", value_json(values.field(i), values[i])},
                                                                 {"origin", values[i].from.describe().view()}};
    }
    return document;
}

} // namespace detail

[[nodiscard]] inline std::string to_json(const explanation& report) {
    return detail::dump(detail::explanation_json(report));
}

} // namespace preflight::cpython
