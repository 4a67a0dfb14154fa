#pragma once

#include <preflight/stages/plan.hpp>

// Graphs and plans as text and as Mermaid.
namespace preflight {

/// One line for each stage, in running order, with what it needs.
template <class... Stages>
[[nodiscard]] constexpr text to_text(const graph_t<Stages...>& stages) noexcept {
    text lines;
    for (const std::size_t position : stages.shape.order) {
        const stage_info& each = stages.infos.items[position];
        text needs;
        text before;
        for (const std::string_view other : each.needs) add_to_phrase(needs, other);
        for (const std::string_view other : each.before) add_to_phrase(before, other);
        lines += concat({printable(each.name), needs.empty() ? "" : "  needs ", printable(needs),
                         before.empty() ? "" : "  before ", printable(before), "\n"});
    }
    return lines;
}

/// One line for each stage, in running order: "+" if it runs, "-" and the reason if not.
[[nodiscard]] constexpr text to_text(const stage_plan& planned) noexcept {
    text lines;
    for (const planned_stage& each : planned.stages)
        lines += concat({each.runs ? "+ " : "- ", printable(each.name), each.runs ? "" : "  off: ", each.reason, "\n"});
    return lines;
}

namespace detail {

/// Mermaid reads "#34;" as a character, which keeps quotes and markup in a name from acting as such.
constexpr text mermaid_node(std::size_t number, std::string_view label) noexcept {
    const text safe = printable(label);
    text escaped;
    for (const char letter : safe) {
        if (contains("\"#&<>`\\;%$*", letter))
            escaped += format("#{};", {to_text(static_cast<int>(letter))});
        else
            escaped += letter;
    }
    return format("    s{}[\"{}\"]", {to_text(number), escaped});
}

} // namespace detail

/// A flowchart: a solid arrow for each need, a dotted one for each `before`.
template <class... Stages>
[[nodiscard]] constexpr text to_mermaid(const graph_t<Stages...>& stages) noexcept {
    text lines = "flowchart TD\n";
    for (const std::size_t position : stages.shape.order)
        lines += concat({detail::mermaid_node(position, stages.shape.names[position]), "\n"});
    for (const stage_edge& edge : stages.shape.edges)
        lines += format("    s{} {} s{}\n", {to_text(edge.first), edge.is_need ? "-->" : "-.->", to_text(edge.second)});
    return lines;
}

/// A flowchart of the running order, with the stages that are off dashed.
[[nodiscard]] constexpr text to_mermaid(const stage_plan& planned) noexcept {
    text lines = "flowchart TD\n    classDef off stroke-dasharray: 4 4,opacity:0.6\n";
    for (std::size_t i = 0; i < planned.stages.size(); ++i) {
        const planned_stage& each = planned.stages[i];
        lines += detail::mermaid_node(i, concat({each.name, each.runs ? "" : ", off: ", each.reason}));
        lines += each.runs ? "\n" : ":::off\n";
        if (i != 0) lines += format("    s{} --> s{}\n", {to_text(i - 1), to_text(i)});
    }
    return lines;
}

} // namespace preflight
