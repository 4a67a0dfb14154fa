#pragma once

#include <preflight/config/config.hpp>
#include <preflight/config/types/lists.hpp>
#include <preflight/read/loading.hpp>
#include <preflight/read/process.hpp>

namespace preflight {

/// The layer that reads fields from environment variables: those of this process, or the ones given.
class environment {
public:
    struct variable {
        std::string_view name;
        std::string_view value;
    };

    constexpr environment() noexcept = default;
    constexpr environment(std::initializer_list<variable> variables) noexcept : is_described_(true) {
        for (const variable& each : variables) entries_.push_back(concat({each.name, "=", each.value}));
    }

    /// A variable that starts with `prefix` and is a slip away from a known one gets a warning.
    constexpr void read(store& values, std::string_view prefix, list<problem>& problems) const noexcept {
        list<text> storage;
        variable_index index;
        if (is_described_) {
            for (const text& entry : entries_) index.add(entry);
        } else {
            index = process_variables(storage);
        }
        for (const binding& bound : values.table().bindings)
            if (bound.channel == channel::variable && !read_one(values, bound, index, problems))
                values.forget(bound.field);
        for (const variable_index::variable_entry& entry : index.entries())
            if (!prefix.empty() && index.is_same_name(first_part(entry.key, prefix.size()), prefix))
                warn_of_slip(values, index, entry.key, problems);
    }

private:
    static constexpr bool read_one(store& values, const binding& bound, const variable_index& index,
                                   list<problem>& problems) noexcept {
        if (values.field(bound.field).type.shape != shape::list || bound.how.how != reading::method::by_type)
            return read_variable(values, bound, index, problems);
        const lookup entry = index.variable(bound.name);
        if (!is_open(values, bound) || !entry.found || (entry.value.empty() && !bound.how.reads_empty)) return true;
        if (bound.how.policy != combine::append)
            start_list(values, bound.field, source::environment, text::borrow(bound.name));
        binding adds = bound;
        adds.how.policy = combine::append;
        bool is_valid = true;
        const list<text> items = split_items(entry.value);
        for (const text& item : items)
            is_valid &= read_source(values, adds, {{}, item, true}, source::environment, problems);
        return is_valid;
    }

    static constexpr void warn_of_slip(const store& values, const variable_index& index, std::string_view key,
                                       list<problem>& problems) noexcept {
        for (const binding& bound : values.table().bindings)
            if (bound.channel == channel::variable && index.is_same_name(bound.name, key)) return;
        suggestion nearest(key);
        for (const binding& bound : values.table().bindings)
            if (bound.channel == channel::variable) nearest.consider(bound.name);
        if (nearest.is_close())
            add_problem(problems, severity::warning, "unknown-variable", "The variable {q} sets nothing.{}",
                        {key, nearest.sentence()});
    }

    list<text> entries_;
    bool is_described_ = false;
};

template <>
struct layer_traits<environment> {
    static constexpr void forget(store& values) noexcept { detail::forget_channel(values, channel::variable); }
    template <const auto& Schema>
    static constexpr void read(const environment& variables, config<Schema>& values, loading& state) noexcept {
        constexpr std::string_view prefix = Schema.names.prefix;
        variables.read(values.values(), prefix, state.outcome.problems);
    }
};

} // namespace preflight
