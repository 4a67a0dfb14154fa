#pragma once

#include <preflight/cpython/embed/parking.hpp>

// The little that the bridge itself needs in order to handle Python's objects and text.
namespace preflight::cpython::detail {

/// Owns one reference, or none after a call that failed. An operation on none gives none.
class object {
public:
    explicit object(PyObject* owned = nullptr) noexcept : pointer_(owned) {}
    object(object&& other) noexcept : pointer_(exchanged(other.pointer_, nullptr)) {}
    object& operator=(object&& other) noexcept {
        std::swap(pointer_, other.pointer_);
        return *this;
    }
    ~object() { Py_DecRef(pointer_); }

    PREFLIGHT_INLINE explicit operator bool() const noexcept { return pointer_ != nullptr; }
    [[nodiscard]] PREFLIGHT_INLINE PyObject* get() const noexcept { return pointer_; }

    [[nodiscard]] PREFLIGHT_COLD object attribute(const char* key) const noexcept {
        return object(pointer_ == nullptr ? nullptr : PyObject_GetAttrString(pointer_, key));
    }
    /// Calls a method with as many arguments as are not null.
    PREFLIGHT_COLD object call(const char* method, PyObject* first = nullptr,
                               PyObject* second = nullptr) const noexcept {
        const object function = attribute(method);
        return object(function ? call_or_park(PyObject_CallFunctionObjArgs, function.get(), first, second, nullptr)
                               : nullptr);
    }

private:
    PyObject* pointer_;
};

inline object import(const char* module) noexcept { return object(PyImport_ImportModule(module)); }

inline bool is_imported(const char* module) noexcept {
    return PyDict_GetItemString(PyImport_GetModuleDict(), module) != nullptr;
}

PREFLIGHT_COLD inline object sys_attribute(const char* key) noexcept {
    PyObject* borrowed = PySys_GetObject(key);
    Py_IncRef(borrowed);
    return object(borrowed);
}

/// The bytes that Py_DecodeLocale would turn into this text; empty if there are none.
PREFLIGHT_COLD inline text encode(const wchar_t* wide) noexcept {
    char* bytes = wide == nullptr ? nullptr : Py_EncodeLocale(wide, nullptr);
    text result = bytes == nullptr ? "" : bytes;
    PyMem_Free(bytes);
    return result;
}

PREFLIGHT_COLD inline text encode(PyObject* string) noexcept {
    wchar_t* wide =
        string != nullptr && PyUnicode_Check(string) ? PyUnicode_AsWideCharString(string, nullptr) : nullptr;
    text result = encode(wide);
    PyMem_Free(wide);
    PyErr_Clear();
    return result;
}

/// Takes the pending exception, with its traceback attached.
PREFLIGHT_COLD inline object take_exception() noexcept {
#if PY_VERSION_HEX >= 0x030C0000
    return object(PyErr_GetRaisedException());
#else
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback != nullptr) PyException_SetTraceback(value, traceback);
    Py_DecRef(type);
    Py_DecRef(traceback);
    return object(value);
#endif
}

inline void raise(const object& error) noexcept {
    PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(error.get())), error.get());
}

/// "ValueError: its message" for the pending exception, which is cleared; empty if there is none.
PREFLIGHT_COLD inline text take_exception_text() noexcept {
    const object error = take_exception();
    if (!error) return {};
    const object message(PyObject_Str(error.get()));
    return concat({Py_TYPE(error.get())->tp_name, ": ", printable(encode(message.get()))});
}

} // namespace preflight::cpython::detail
