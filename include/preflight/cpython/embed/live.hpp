#pragma once

#include <preflight/cpython/embed/structs.hpp>
#include <preflight/cpython/model/exposure.hpp>

// What a running interpreter reports of its own configuration. The GIL must be held.
namespace preflight::cpython::detail {

struct sys_name {
    field_id id;
    const char* attribute;
};

/// The attributes of sys that every initialization replaces. The search path comes first, so that it can be read alone.
inline constexpr sys_name sys_attributes[] = {{"module_search_paths", "path"},
                                              {"executable", "executable"},
                                              {"base_executable", "_base_executable"},
                                              {"prefix", "prefix"},
                                              {"exec_prefix", "exec_prefix"},
                                              {"base_prefix", "base_prefix"},
                                              {"base_exec_prefix", "base_exec_prefix"},
                                              {"platlibdir", "platlibdir"},
                                              {"stdlib_dir", "_stdlib_dir"},
                                              {"argv", "argv"},
                                              {"orig_argv", "orig_argv"},
                                              {"warnoptions", "warnoptions"},
                                              {"pycache_prefix", "pycache_prefix"},
                                              {"xoptions", "_xoptions"},
                                              {"write_bytecode", "dont_write_bytecode"}};

PREFLIGHT_COLD inline void read_sys_attributes(store& values, std::size_t count) noexcept {
    for (const sys_name& each : rows<sys_name>{sys_attributes, count}) {
        const object reported = sys_attribute(each.attribute);
        cell& value = values[each.id.position];
        const shape kind = values.field(each.id.position).type.shape;
        if (!reported) continue;
        if (kind == shape::boolean) {
            value.number = PyObject_Not(reported.get()) != 0 ? 1 : 0;
        } else if (PyList_Check(reported.get())) {
            value.items.clear();
            for (Py_ssize_t i = 0; i < PyList_Size(reported.get()); ++i) {
                PyObject* item = PyList_GetItem(reported.get(), i);
                // What is not text would become "", which in a path is the working directory.
                if (text bytes = encode(item); !bytes.empty() || (PyUnicode_Check(item) && PyObject_Not(item) != 0))
                    value.items.push_back(std::move(bytes));
            }
        } else if (kind == shape::text && (reported.get() != Py_None || !value.is_unset)) {
            value.string = encode(reported.get());
            value.is_unset = false;
        }
    }
    values[field_id("module_search_paths_set").position].number = 1;
}

/// Carries those attributes over an initialization, since scripts may have changed them or hold references to them.
class kept_attributes {
public:
    PREFLIGHT_COLD kept_attributes() noexcept {
        for (std::size_t i = 0; i < count; ++i) kept_[i] = Py_XNewRef(PySys_GetObject(sys_attributes[i].attribute));
    }
    kept_attributes(const kept_attributes&) = delete;
    kept_attributes& operator=(const kept_attributes&) = delete;
    PREFLIGHT_COLD ~kept_attributes() {
        for (std::size_t i = 0; i < count; ++i) {
            if (kept_[i] != nullptr) PySys_SetObject(sys_attributes[i].attribute, kept_[i]);
            Py_DecRef(kept_[i]);
        }
    }

    void let_change(std::size_t position) noexcept {
        for (std::size_t i = 0; i < count; ++i)
            if (sys_attributes[i].id.position == position) Py_DecRef(exchanged(kept_[i], nullptr));
    }

private:
    static constexpr std::size_t count = std::size(sys_attributes);
    PyObject* kept_[count]{};
};

PREFLIGHT_COLD inline void read_digit_limit(store& values) noexcept {
    const std::size_t position = field_id("int_max_str_digits").position;
    if (const object digits = import("sys").call("get_int_max_str_digits"))
        store_number(values.field(position), values[position], PyLong_AsLong(digits.get()));
    PyErr_Clear();
}

/// CPython was given an executable that is not there, to keep it from searching PATH. Scripts are to see none.
PREFLIGHT_COLD inline void blank_executable() noexcept {
    const object empty(PyUnicode_FromString(""));
    if (encode(sys_attribute("_base_executable").get()) == encode(sys_attribute("executable").get()))
        PySys_SetObject("_base_executable", empty.get());
    PySys_SetObject("executable", empty.get());
}

/// A name that begins with "!" says the opposite of its field.
inline constexpr sys_name sys_flags[] = {{"parser_debug", "debug"},
                                         {"inspect", "inspect"},
                                         {"interactive", "interactive"},
                                         {"optimization_level", "optimize"},
                                         {"write_bytecode", "!dont_write_bytecode"},
                                         {"user_site_directory", "!no_user_site"},
                                         {"site_import", "!no_site"},
                                         {"use_environment", "!ignore_environment"},
                                         {"verbose", "verbose"},
                                         {"bytes_warning", "bytes_warning"},
                                         {"quiet", "quiet"},
                                         {"use_hash_seed", "!hash_randomization"},
                                         {"isolated", "isolated"},
                                         {"dev_mode", "dev_mode"},
                                         {"utf8_mode", "utf8_mode"},
                                         {"warn_default_encoding", "warn_default_encoding"},
                                         {"safe_path", "safe_path"}};

PREFLIGHT_COLD inline void read_sys_flags(store& values) noexcept {
    const object flags = sys_attribute("flags");
    for (const sys_name& each : sys_flags) {
        const bool is_negated = each.attribute[0] == '!';
        const object flag = flags.attribute(each.attribute + (is_negated ? 1 : 0));
        const long number = flag ? PyLong_AsLong(flag.get()) : -1;
        const bool has_seed = each.id.position == field_id("use_hash_seed").position && is_on(values, each.id);
        if (number >= 0 && !has_seed)
            store_number(values.field(each.id.position), values[each.id.position],
                         is_negated ? long{number == 0} : number);
    }
    PyErr_Clear();
    read_digit_limit(values);
}

} // namespace preflight::cpython::detail
