#pragma once

#include <preflight/config/assignment.hpp>
#include <preflight/config/types/lists.hpp>

// The standard library's strings, paths, optionals and vectors, known by their shape so that no header is needed.
namespace preflight {
namespace detail {

template <class T>
concept standard_path = path_like<T> && !has_text_form<T>;

template <class T>
concept standard_optional = optional_like<T> && !has_text_form<T> && requires(T value) {
    typename T::value_type;
    value.reset();
};

template <class T>
concept standard_vector = !standard_string<T> && !has_text_form<T> && requires(T items, typename T::value_type item) {
    items.get_allocator();
    items.push_back(item);
};

template <class T>
using constant_form_t = typename constant_form<T>::type;

} // namespace detail

template <detail::standard_string T>
struct value_traits<T> {
    static constexpr value_type type = value_traits<text>::type;
    static T read(const cell& stored) { return T(stored.string.data(), stored.string.size()); }
};

template <detail::standard_path T>
struct value_traits<T> {
    static constexpr value_type type = value_traits<path>::type;
    static T read(const cell& stored) {
        return T(decltype(T().u8string())(stored.string.begin(), stored.string.end()));
    }
};

template <detail::standard_optional T>
struct value_traits<T> {
    using scalar = typename T::value_type;
    static constexpr value_type type = value_traits<scalar>::type.or_unset();
    static constexpr T read(const cell& stored) {
        if (stored.is_unset) return {};
        return T(value_traits<scalar>::read(stored));
    }
};

template <detail::standard_vector T>
    requires detail::list_item<typename T::value_type>
struct value_traits<T> : detail::list_traits<T, typename T::value_type> {};

template <class T>
    requires detail::standard_string<T> || detail::standard_path<T>
struct constant_form<T> {
    using type = text;
};

template <detail::standard_optional T>
struct constant_form<T> {
    using type = std::conditional_t<std::is_trivially_destructible_v<T>, T,
                                    maybe<detail::constant_form_t<typename T::value_type>>>;
};

template <detail::standard_vector T>
struct constant_form<T> {
    using type = list<detail::constant_form_t<typename T::value_type>>;
};

} // namespace preflight
