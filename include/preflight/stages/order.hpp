#pragma once

#include <preflight/core/suggestion.hpp>
#include <preflight/stages/stage.hpp>

namespace preflight {

/// `first` comes ahead of `second`.
struct stage_edge {
    std::size_t first = 0;
    std::size_t second = 0;
    bool is_need = false;
};

/// Sorts stages: of those that are ready, the one declared first goes next.
class stage_order {
public:
    list<stage_edge> edges;
    list<std::size_t> order; ///< positions of declaration, in running order
    text mistake;            ///< empty, or why there is no order

    constexpr explicit stage_order(rows<stage_info> stages) noexcept : stages_(stages) {
        slots_.resize(slots_for(stages.count));
        for (std::size_t i = 0; i < stages.count; ++i) {
            name_index::slot& slot = slots_[name_index{slots_.view()}.probe(stages[i].name)];
            if (slot.position != not_found)
                complain(format("Two stages are named {}. Rename one of them.", {stages[i].name}));
            slot = {stages[i].name, i};
        }
        for (std::size_t i = 0; i < stages.count; ++i) {
            for (const std::string_view other : stages[i].needs) link(i, other, true);
            for (const std::string_view other : stages[i].before) link(i, other, false);
        }
    }

    constexpr void sort() noexcept {
        const std::size_t count = stages_.count;
        list<node> storage;
        list<std::size_t> next_edge;
        storage.resize(count);
        node* nodes = storage.begin();
        for (const stage_edge& edge : edges) {
            ++nodes[edge.second].waiting;
            next_edge.push_back(exchanged(nodes[edge.first].first_edge, next_edge.size()));
        }
        for (std::size_t candidate = 0; candidate < count;) {
            if (nodes[candidate].waiting != 0) {
                ++candidate;
                continue;
            }
            const std::size_t placed = candidate;
            order.push_back(placed);
            nodes[placed].waiting = not_found;
            for (std::size_t e = nodes[placed].first_edge; e != not_found; e = next_edge[e]) {
                const std::size_t freed = edges[e].second;
                if (--nodes[freed].waiting == 0 && freed < candidate) candidate = freed;
            }
        }
        if (order.size() != count) report_cycle(nodes);
    }

    constexpr void complain(std::string_view sentences) noexcept { add_to_phrase(mistake, sentences, "    "); }

private:
    struct node {
        std::size_t waiting = 0; // not_found once it is placed
        std::size_t first_edge = not_found;
        bool is_visited = false;
    };

    constexpr void link(std::size_t stage, std::string_view other, bool is_need) noexcept {
        const std::size_t found = name_index{slots_.view()}.find(other);
        if (found != not_found) {
            edges.push_back({is_need ? found : stage, is_need ? stage : found, is_need});
            return;
        }
        suggestion nearest(other);
        for (const stage_info& each : stages_) nearest.consider(each.name);
        complain(format("The stage {} {} {}, but there is no such stage.{}",
                        {stages_[stage].name, is_need ? "needs" : "comes before", other, nearest.sentence()}));
    }

    /// Every stage that is left waits for another that is left, so a walk backwards must come round.
    constexpr void report_cycle(node* nodes) noexcept {
        list<std::size_t> awaited;
        awaited.resize(stages_.count);
        for (const stage_edge& edge : edges)
            if (nodes[edge.first].waiting != not_found) awaited[edge.second] = edge.first;
        std::size_t start = 0;
        while (nodes[start].waiting == not_found) ++start;
        while (!exchanged(nodes[start].is_visited, true)) start = awaited[start];
        text cycle = stages_[start].name;
        std::size_t stage = start;
        do {
            stage = awaited[stage];
            add_to_phrase(cycle, stages_[stage].name, " -> ");
        } while (stage != start);
        complain(format("These stages wait for each other in a cycle: {}. Remove one needs or before.", {cycle}));
    }

    rows<stage_info> stages_;
    list<name_index::slot> slots_;
};

} // namespace preflight
