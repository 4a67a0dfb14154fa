#pragma once

#include <preflight/core/result.hpp>
#include <preflight/read/process.hpp>
#include <preflight/read/sources.hpp>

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

    /// Whether this layer can change a field, which is then unknown at compile time.
    static constexpr bool may_set(const binding& bound) noexcept { return bound.channel == channel::variable; }

    constexpr void read(store& values, failure& outcome) const noexcept {
        variable_index index;
        if (is_described_) {
            for (const text& entry : entries_) index.add(entry);
        } else {
            index = process_variables();
        }
        for (const binding& bound : values.table().bindings)
            if (may_set(bound)) read_variable(values, bound, index, outcome.problems);
    }

private:
    list<text> entries_;
    bool is_described_ = false;
};

} // namespace preflight
