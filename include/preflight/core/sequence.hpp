#pragma once

#include <preflight/core/compiler.hpp>

#include <boost/hana/fwd/at.hpp>
#include <boost/hana/fwd/concept/sequence.hpp>
#include <boost/hana/fwd/core/make.hpp>
#include <boost/hana/fwd/drop_front.hpp>
#include <boost/hana/fwd/is_empty.hpp>
#include <boost/hana/fwd/length.hpp>
#include <boost/hana/fwd/tuple.hpp>
#include <boost/hana/fwd/unpack.hpp>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace preflight {

/// The Hana tag of schemas, pipelines and graphs. A type with this `hana_tag`, a static `size` and `at<I>()` is a
/// Hana Sequence. Only Hana's declarations are included here: callers of its algorithms include <boost/hana.hpp>.
struct sequence_tag {};

namespace detail {

template <std::size_t Index, class T>
struct element {
    [[no_unique_address]] T value;
};

template <class Indices, class... Ts>
struct elements;

template <std::size_t... Indices, class... Ts>
struct elements<std::index_sequence<Indices...>, Ts...> : element<Indices, Ts>... {};

/// A flat aggregate: `pack<A, B>{{a}, {b}}`.
template <class... Ts>
using pack = elements<std::index_sequence_for<Ts...>, Ts...>;

template <std::size_t Index, class T>
constexpr const T& element_at(const element<Index, T>& holder) noexcept {
    return holder.value;
}

template <std::size_t Index, class T>
constexpr T& element_at(element<Index, T>& holder) noexcept {
    return holder.value;
}

template <std::size_t Index, class T>
T* pointer_to_element(const element<Index, T>* holder);

template <std::size_t Index, class Pack>
using type_at = std::remove_pointer_t<decltype(pointer_to_element<Index>(static_cast<const Pack*>(nullptr)))>;

template <class T, class... Dependencies>
struct dependent {
    using type = T;
};

} // namespace detail
} // namespace preflight

namespace boost::hana {

template <>
struct Sequence<preflight::sequence_tag> {
    static constexpr bool value = true;
};

/// What an algorithm makes of such a sequence is a plain hana::tuple.
template <>
struct make_impl<preflight::sequence_tag> {
    template <class... Items>
    static constexpr auto apply(Items&&... items) {
        using tag = typename preflight::detail::dependent<tuple_tag, Items...>::type;
        return hana::make<tag>(static_cast<Items&&>(items)...);
    }
};

template <>
struct at_impl<preflight::sequence_tag> {
    template <class Items, class Index>
    static constexpr auto apply(const Items& items, const Index& /*index*/) {
        return items.template at<static_cast<std::size_t>(Index::value)>();
    }
};

template <>
struct length_impl<preflight::sequence_tag> {
    template <class Items>
    static constexpr auto apply(const Items& /*items*/) {
        return integral_constant<std::size_t, Items::size>{};
    }
};

template <>
struct is_empty_impl<preflight::sequence_tag> {
    template <class Items>
    static constexpr auto apply(const Items& /*items*/) {
        return integral_constant<bool, Items::size == 0>{};
    }
};

template <>
struct unpack_impl<preflight::sequence_tag> {
    template <class Items, class Function>
    static constexpr decltype(auto) apply(const Items& items, Function&& function) {
        return [&]<std::size_t... Indices>(std::index_sequence<Indices...>) -> decltype(auto) {
            return static_cast<Function&&>(function)(items.template at<Indices>()...);
        }(std::make_index_sequence<Items::size>());
    }
};

template <>
struct drop_front_impl<preflight::sequence_tag> {
    template <class Items, class Count>
    static constexpr auto apply(const Items& items, const Count& count) {
        return hana::drop_front(hana::unpack(items, hana::make<preflight::sequence_tag>), count);
    }
};

} // namespace boost::hana
