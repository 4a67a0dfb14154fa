#pragma once

#include <preflight/cpython/embed/object.hpp>
#include <preflight/cpython/model/schema.hpp>

// Between a config and CPython's structs, by the offsets that the field declarations give.
namespace preflight::cpython::detail {

template <class Struct, class Note>
inline constexpr std::int16_t offset_in = static_cast<std::int16_t>(Note{}(static_cast<Struct*>(nullptr)));
template <class Struct>
inline constexpr std::int16_t offset_in<Struct, void> = -1;

template <class Struct, class... Fields>
constexpr fixed_list<std::int16_t, sizeof...(Fields)> offsets_of(const schema_t<Fields...>& /*declared*/) noexcept {
    return {{offset_in<Struct, typename Fields::note>...}};
}

/// For each field, its offset in `Struct`, or -1.
template <class Struct, const auto& Fields = fields>
inline constexpr auto offsets = offsets_of<Struct>(Fields);

template <class T>
T& member_at(void* structure, std::int16_t offset) noexcept {
    return *reinterpret_cast<T*>(static_cast<char*>(structure) + offset);
}

/// The one member that is not an int.
PREFLIGHT_INLINE constexpr bool is_long(const field_info& field) noexcept { return field.type.bits == 64; }

PREFLIGHT_COLD inline void write_numbers(const store& values, rows<std::int16_t> places, void* structure) noexcept {
    for (std::size_t i = 0; i < places.count; ++i) {
        if (places[i] < 0 || !values.field(i).type.is_number()) continue;
        if (is_long(values.field(i)))
            member_at<unsigned long>(structure, places[i]) = static_cast<unsigned long>(values[i].number);
        else
            member_at<int>(structure, places[i]) = static_cast<int>(values[i].number);
    }
}

/// Pre-initializes, which has to come before any text is decoded, and shows CPython the command line as it does so.
PREFLIGHT_COLD inline PyStatus preinitialize(const store& values) noexcept {
    PyPreConfig preconfig{};
    write_numbers(values, offsets<PyPreConfig>.view(), &preconfig);
    list<char*> argv;
    for (const text& word : values[field_id("argv").position].items)
        argv.emplace_back() = const_cast<char*>(word.c_str());
    return Py_PreInitializeFromBytesArgs(&preconfig, static_cast<Py_ssize_t>(argv.size()), argv.begin());
}

/// A PyConfig that frees its strings. Python must be pre-initialized.
class filled_config {
public:
    PREFLIGHT_COLD explicit filled_config(const store& values) noexcept : status_(PyStatus_Ok()) {
        const rows<std::int16_t> places = offsets<PyConfig>.view();
        write_numbers(values, places, get());
        for (std::size_t i = 0; i < places.count; ++i) {
            if (places[i] < 0) continue;
            if (values.field(i).type.shape == shape::text && !values[i].is_unset)
                note(PyConfig_SetBytesString(get(), &member_at<wchar_t*>(get(), places[i]), values[i].string.c_str()));
            if (!values[i].items.empty()) fill(member_at<PyWideStringList>(get(), places[i]), values[i].items);
        }
    }
    filled_config(const filled_config&) = delete;
    filled_config& operator=(const filled_config&) = delete;
    ~filled_config() { PyConfig_Clear(get()); }

    PyConfig* get() noexcept { return &padded_.config; }
    /// Gives the struct to a function of CPython's, unless it could not be filled.
    template <class Function>
    PyStatus pass_to(Function function) noexcept {
        return PyStatus_Exception(status_) != 0 ? status_ : function(get());
    }

private:
    PREFLIGHT_COLD void note(const PyStatus& status) noexcept {
        if (PyStatus_Exception(status) != 0) status_ = status;
    }

    // All at once: PyWideStringList_Append copies the list for every item.
    PREFLIGHT_COLD void fill(PyWideStringList& wide, const list<text>& items) noexcept {
        list<wchar_t*> decoded;
        for (const text& item : items) {
            decoded.emplace_back() = Py_DecodeLocale(item.c_str(), nullptr);
            if (decoded.back() == nullptr) note(PyStatus_Error("cannot decode an entry of a list"));
        }
        if (PyStatus_Exception(status_) == 0)
            note(PyConfig_SetWideStringList(get(), &wide, static_cast<Py_ssize_t>(decoded.size()), decoded.begin()));
        for (wchar_t* item : decoded) PyMem_RawFree(item);
    }

    /// A debug or statistics build of libpython reads a few members more than an ordinary Python.h declares.
    struct {
        PyConfig config;
        void* room[4];
    } padded_{};
    PyStatus status_;
};

} // namespace preflight::cpython::detail
