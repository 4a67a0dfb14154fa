#pragma once

#include <preflight/cpython/model/field_id.hpp>
#include <preflight/cpython/model/schema.hpp>

#include <new>

// The table of fields for a host that parses nothing and checks no range: no sources, documentation or limits. It is
// stored packed, since at full width it would be a twelfth of such a host.
namespace preflight::cpython::detail {

void this_field_does_not_fit_a_packed_field();

class packed_field {
public:
    constexpr packed_field() noexcept = default;
    constexpr explicit packed_field(const field_info& field) noexcept
        : where_(field.where), sentinel_(narrow(field.sentinel)), default_(narrow(field.default_number)),
          companion_(narrow(field.companion)), bits_(field.type.bits), shape_(field.type.shape),
          can_be_unset_(field.type.can_be_unset), is_signed_(field.type.is_signed), is_path_(field.type.is_path),
          has_default_(field.has_default), has_sentinel_(field.has_sentinel) {
        if (field.type.has_codec || field.is_secret || !field.default_text.empty())
            this_field_does_not_fit_a_packed_field();
    }

    PREFLIGHT_INLINE constexpr void unpack(field_info& field) const noexcept {
        field.where = where_;
        field.sentinel = sentinel_;
        field.default_number = default_;
        field.companion = companion_;
        field.type = {.shape = shape_,
                      .can_be_unset = can_be_unset_,
                      .is_signed = is_signed_,
                      .bits = bits_,
                      .is_path = is_path_};
        field.has_default = has_default_;
        field.has_sentinel = has_sentinel_;
    }

private:
    static constexpr std::int8_t narrow(integer number) noexcept {
        if (number.magnitude > INT8_MAX) this_field_does_not_fit_a_packed_field();
        return static_cast<std::int8_t>(number.bits());
    }

    condition where_;
    std::int8_t sentinel_ = 0;
    std::int8_t default_ = 0;
    std::int8_t companion_ = 0;
    std::uint8_t bits_ = 0;
    shape shape_ = shape::text;
    bool can_be_unset_ : 1 = false;
    bool is_signed_ : 1 = false;
    bool is_path_ : 1 = false;
    bool has_default_ : 1 = false;
    bool has_sentinel_ : 1 = false;
};

constexpr std::size_t count_letters(rows<field_info> all) noexcept {
    std::size_t count = 0;
    for (const field_info& field : all) count += field.name.size() + field.choices.size() + 2;
    return count;
}

struct packed_table {
    packed_field fields[field_count];
    char letters[count_letters(table_of<schema>.fields)]{}; ///< each name and its choices, both ended by a NUL

    constexpr explicit packed_table(rows<field_info> all) noexcept {
        char* next = letters;
        for (std::size_t i = 0; i < field_count; ++i) {
            fields[i] = packed_field(all.first[i]);
            for (const std::string_view words : {all.first[i].name, all.first[i].choices}) {
                for (const char letter : words) *next++ = letter;
                ++next;
            }
        }
    }
};

inline constexpr packed_table packed{table_of<schema>.fields};

PREFLIGHT_COLD inline rows<field_info> unpack_fields() noexcept {
    // An array of field_info would be stored in the program with its defaults.
    alignas(field_info) static unsigned char storage[field_count * sizeof(field_info)];
    auto* unpacked = reinterpret_cast<field_info*>(storage);
    const char* next = packed.letters;
    for (std::size_t i = 0; i < field_count; ++i) {
        field_info& field = *new (unpacked + i) field_info;
        packed.fields[i].unpack(field);
        field.name = next;
        field.choices = next + field.name.size() + 1;
        next += field.name.size() + field.choices.size() + 2;
    }
    return {unpacked, field_count};
}

inline const schema_table& bare_table() noexcept {
    static const schema_table table{unpack_fields(), {}};
    return table;
}

} // namespace preflight::cpython::detail
