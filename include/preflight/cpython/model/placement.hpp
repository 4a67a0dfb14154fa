#pragma once

#include <preflight/cpython/model/stages.hpp>

// Where a program's own stages go among CPython's.
namespace preflight::cpython::detail {

/// `all` holds CPython's stages and then the program's. Each of those runs at the first pause that meets its needs.
constexpr stage_order place_stages(rows<stage_info> all) noexcept {
    constexpr std::size_t own = stage_count;
    stage_order graph_order(all);
    for (std::size_t i = 1; i < own; ++i) graph_order.edges.push_back({i - 1, i, false});
    if (graph_order.mistake.empty()) graph_order.sort();
    if (!graph_order.mistake.empty()) return graph_order;

    list<std::size_t> pauses; // for CPython's stages, the pause that follows them
    pauses.resize(all.count);
    for (const std::size_t stage : graph_order.order) {
        if (stage < own) pauses[stage] = stage_rows.items[stage].segment;
        for (const stage_edge& edge : graph_order.edges)
            if (stage >= own && edge.second == stage && pauses[edge.first] > pauses[stage])
                pauses[stage] = pauses[edge.first];
    }
    for (const stage_edge& edge : graph_order.edges) {
        if (edge.first < own || edge.second >= own || pauses[edge.first] < pauses[edge.second]) continue;
        const std::size_t pause = pauses[edge.second];
        graph_order.complain(
            format("The stage {} must run after what it needs and before {}, but CPython cannot pause there. The "
                   "nearest places are {} (need less) and {} (drop the before).",
                   {all[edge.first].name, all[edge.second].name, pause_names[pause - 1], pause_names[pause]}));
    }
    list<std::size_t> order;
    for (std::size_t slot = 0; slot < 10; ++slot) {
        for (const std::size_t stage : graph_order.order)
            if (pauses[stage] * 2 + (stage < own ? 0 : 1) == slot) order.push_back(stage);
    }
    graph_order.order = std::move(order);
    return graph_order;
}

template <class... Stages>
struct placed {
    static constexpr std::size_t size = stage_count + sizeof...(Stages);
    static constexpr auto infos = [] {
        constexpr fixed_list<stage_info, sizeof...(Stages)> added{{Stages::info...}};
        fixed_list<stage_info, size> all;
        for (std::size_t i = 0; i < size; ++i)
            all.items[i] = i < stage_count ? stages.infos.items[i] : added.items[i - stage_count];
        return all;
    }();
    static constexpr preflight::detail::kept_order<size, preflight::detail::count_edges(infos.view())> kept{
        infos.view(), place_stages(infos.view())};
    static constexpr graph_shape shape = kept.shape();

    static constexpr text words() noexcept {
        if (!kept.has_mistake) return {};
        return place_stages(infos.view()).mistake;
    }
};

template <>
struct placed<> {
    static constexpr graph_shape shape = own_shape;
    static constexpr text words() noexcept { return {}; }
};

} // namespace preflight::cpython::detail
