#pragma once

#include <preflight/core/result.hpp>
#include <preflight/read/sources.hpp>

namespace preflight {

/// What the layers of one call to `load` share, besides the values.
struct loading {
    enum class request : std::uint8_t { none, help, version };

    failure outcome;
    request wanted = request::none;
    bool has_command_line = false;
    std::string_view program{};
    /// The values without any file, for a file that a later layer names. Null unless a layer asks for them.
    const store* preview = nullptr;

    constexpr void mark_misuse() noexcept {
        outcome.exit_code = 2;
        outcome.is_exit = true;
    }
};

/// How `load` treats one kind of argument: `forget` marks the fields it may set, and `read` sets them.
template <class Layer>
struct layer_traits;

template <class T>
concept layer = requires(store& values) { layer_traits<T>::forget(values); };

/// Empties a list that a source is about to fill.
constexpr void start_list(store& values, std::size_t index, source kind, text&& detail) noexcept {
    values.apply_plain({.what = assignment::action::clear}, index);
    values.mark(index, kind, std::move(detail));
}

namespace detail {

constexpr void forget_channel(store& values, channel kind) noexcept {
    for (const binding& bound : values.table().bindings)
        if (bound.channel == kind) values.forget(bound.field);
}

constexpr void forget_all(store& values) noexcept {
    for (std::size_t i = 0; i < values.size(); ++i) values.forget(i);
}

} // namespace detail
} // namespace preflight
