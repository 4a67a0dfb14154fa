#pragma once

#include <preflight/core/build_error.hpp>
#include <preflight/core/sequence.hpp>
#include <preflight/core/suggestion.hpp>

namespace preflight {

/// A named step over some state. Its function returns void, or something that converts to false to stop the pipeline.
template <name Name, class Function>
struct pass_t {
    static constexpr std::string_view key = Name.view();
    [[no_unique_address]] Function function;
};

template <name Name, class Function>
[[nodiscard]] constexpr pass_t<Name, Function> pass(Function function) noexcept {
    return {std::move(function)};
}

template <class T>
concept pass_like = requires(T step) {
    T::key;
    step.function;
};

template <pass_like... Passes>
struct pipeline_t;

template <pass_like... Passes>
[[nodiscard]] constexpr pipeline_t<Passes...> pipeline(const Passes&... passes) noexcept {
    return {{{passes}...}};
}

/// A Hana sequence of passes that run in order.
template <pass_like... Passes>
struct pipeline_t {
    using hana_tag = sequence_tag;
    static constexpr std::size_t size = sizeof...(Passes);
    static constexpr fixed_list<std::string_view, size> names{{Passes::key...}};
    detail::pack<Passes...> passes;

    template <std::size_t Index>
    [[nodiscard]] constexpr const auto& at() const noexcept {
        return detail::element_at<Index>(passes);
    }

    /// False if a pass stopped the pipeline.
    template <class State>
    constexpr bool run(State& state) const {
        return [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
            return (run_one(static_cast<const detail::element<Indices, Passes>&>(passes).value, state) && ...);
        }(std::make_index_sequence<size>());
    }

    template <pass_like Pass>
    [[nodiscard]] constexpr auto then(const Pass& added) const noexcept {
        return insert<size>(added);
    }
    template <name Existing, pass_like Pass>
    [[nodiscard]] constexpr auto before(const Pass& added) const noexcept {
        static_assert(no_mistake<unknown_pass<Existing>>);
        return insert<find(Existing.view())>(added);
    }
    template <name Existing, pass_like Pass>
    [[nodiscard]] constexpr auto after(const Pass& added) const noexcept {
        static_assert(no_mistake<unknown_pass<Existing>>);
        return insert<find(Existing.view()) + (find(Existing.view()) < size ? 1 : 0)>(added);
    }

private:
    static constexpr std::size_t find(std::string_view key) noexcept {
        std::size_t index = 0;
        while (index < size && !same(names.items[index], key)) ++index;
        return index;
    }

    template <name Existing>
    struct unknown_pass {
        static constexpr text words() noexcept {
            if (find(Existing.view()) < size) return {};
            suggestion nearest(Existing.view());
            for (const std::string_view each : names) nearest.consider(each);
            return format("There is no pass named {}.{}", {Existing.view(), nearest.sentence()});
        }
    };

    template <class Pass, class State>
    static constexpr bool run_one(const Pass& step, State& state) {
        if constexpr (std::is_void_v<decltype(step.function(state))>) {
            step.function(state);
            return true;
        } else {
            return static_cast<bool>(step.function(state));
        }
    }

    template <std::size_t Position, class Pass>
    [[nodiscard]] constexpr auto insert(const Pass& added) const noexcept {
        return
            [&]<std::size_t... Head, std::size_t... Tail>(std::index_sequence<Head...>, std::index_sequence<Tail...>) {
                return pipeline(at<Head>()..., added, at<Position + Tail>()...);
            }(std::make_index_sequence<Position>(), std::make_index_sequence<size - Position>());
    }
};

} // namespace preflight
