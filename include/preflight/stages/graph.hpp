#pragma once

#include <preflight/core/build_error.hpp>
#include <preflight/core/sequence.hpp>
#include <preflight/stages/order.hpp>

namespace preflight {

/// A sorted graph without its functions.
struct graph_shape {
    rows<std::string_view> names; ///< in the order of declaration
    rows<std::size_t> order;      ///< positions in `names`, in running order
    rows<stage_edge> edges;
};

namespace detail {

constexpr std::size_t count_edges(rows<stage_info> stages) noexcept {
    std::size_t count = 0;
    for (const stage_info& each : stages) count += each.needs.count + each.before.count;
    return count;
}

/// What a constexpr variable can keep of a `stage_order`.
template <std::size_t Stages, std::size_t Edges>
struct kept_order {
    fixed_list<std::string_view, Stages> names{};
    fixed_list<std::size_t, Stages> order{};
    fixed_list<stage_edge, Edges> edges{};
    bool has_mistake = false;

    constexpr kept_order(rows<stage_info> stages, const stage_order& sorted) noexcept
        : has_mistake(!sorted.mistake.empty()) {
        for (std::size_t i = 0; i < Stages; ++i) names.items[i] = stages.first[i].name;
        for (std::size_t i = 0; i < Stages; ++i) order.items[i] = has_mistake ? i : sorted.order[i];
        for (std::size_t i = 0; i < Edges && !has_mistake; ++i) edges.items[i] = sorted.edges[i];
    }
    [[nodiscard]] constexpr graph_shape shape() const noexcept { return {names.view(), order.view(), edges.view()}; }
};

constexpr stage_order sorted(rows<stage_info> stages) noexcept {
    stage_order result(stages);
    if (result.mistake.empty()) result.sort();
    return result;
}

template <class Graph>
struct graph_mistakes {
    static constexpr text words() noexcept { return sorted(Graph::infos.view()).mistake; }
};

} // namespace detail

/// A Hana sequence of stages, in the order of declaration.
template <stage_like... Stages>
struct graph_t {
    using hana_tag = sequence_tag;
    static constexpr std::size_t size = sizeof...(Stages);
    static constexpr fixed_list<stage_info, size> infos{{Stages::info...}};
    static constexpr detail::kept_order<size, detail::count_edges(infos.view())> kept{infos.view(),
                                                                                      detail::sorted(infos.view())};
    static constexpr graph_shape shape = kept.shape();

    detail::pack<Stages...> stages;

    template <std::size_t Index>
    [[nodiscard]] constexpr const auto& at() const noexcept {
        return detail::element_at<Index>(stages);
    }

    /// The name of the stage that runs in this place.
    static constexpr std::string_view name_at(std::size_t place) noexcept { return shape.names[shape.order[place]]; }
};

/// Orders stages while compiling. A cycle, or an unknown or duplicate name, fails the build.
template <stage_like... Stages>
[[nodiscard]] constexpr graph_t<Stages...> graph(const Stages&... stages) noexcept {
    if constexpr (graph_t<Stages...>::kept.has_mistake)
        static_assert(no_mistake<detail::graph_mistakes<graph_t<Stages...>>>);
    return {{{stages}...}};
}

} // namespace preflight
