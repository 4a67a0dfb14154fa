#pragma once

#include <preflight/config/config.hpp>

#include <boost/hana.hpp>

// Opt-in: makes every config a Hana Struct, keyed by hana::string, whose members are read-only values.
namespace preflight {

namespace detail {

template <class Field, std::size_t... Indices>
constexpr auto hana_string(std::index_sequence<Indices...> /*indices*/) noexcept {
    return boost::hana::string_c<Field::key[Indices]...>;
}

template <const auto& Schema, std::size_t Position>
struct field_accessor {
    // By value, since Hana may pass a config that is about to expire.
    constexpr auto operator()(const config<Schema>& values) const noexcept {
        return read_as_declared<schema_type<Schema>, Position>(values.values()[Position]);
    }
};

} // namespace detail

/// The name of a field as a hana::string, for use as a key or in a compile-time predicate.
inline constexpr auto key_of = []<std::derived_from<field_declaration> Field>(const Field& /*field*/) {
    return detail::hana_string<Field>(std::make_index_sequence<Field::key.size()>());
};

} // namespace preflight

template <const auto& Schema>
struct boost::hana::accessors_impl<preflight::config<Schema>> {
    static constexpr auto apply() {
        return []<std::size_t... Positions>(std::index_sequence<Positions...>) {
            return hana::make_tuple(hana::make_pair(preflight::key_of(Schema.template at<Positions>()),
                                                    preflight::detail::field_accessor<Schema, Positions>())...);
        }(std::make_index_sequence<Schema.size>());
    }
};
