#pragma once

#include <preflight/cpython/embed/deferred_module.hpp>
#include <preflight/cpython/embed/file.hpp>

namespace preflight::cpython::detail {

/// While it lives, the three modules that a start takes from the disk are found without listing any directory.
/// CPython's own loader still reads and validates them: `encodings` and its aliases, only once they are needed for more
/// than UTF-8. Whatever is out of the ordinary is left to CPython's own finder.
class encodings_finder {
public:
    /// The core must be up.
    PREFLIGHT_COLD explicit encodings_finder(bool is_wanted) noexcept {
        static PyMethodDef methods[] = {{"find_spec", find_spec, METH_VARARGS, nullptr}, {}};
        if (!is_wanted) return;
        finder_ = object(PyModule_New("encodings_finder"));
        if (finder_ && PyModule_AddFunctions(finder_.get(), methods) == 0)
            sys_attribute("meta_path").call("append", finder_.get());
        PyErr_Clear();
    }
    encodings_finder(const encodings_finder&) = delete;
    encodings_finder& operator=(const encodings_finder&) = delete;
    PREFLIGHT_COLD ~encodings_finder() {
        if (!finder_) return;
        sys_attribute("meta_path").call("remove", finder_.get());
        PyDict_Clear(PyModule_GetDict(finder_.get())); // its function and it refer to each other
        PyErr_Clear();
    }

private:
    PREFLIGHT_COLD static PyObject* find_spec(PyObject* /*self*/, PyObject* given) noexcept {
        PyObject* module = nullptr;
        PyObject* folders = nullptr;
        PyObject* reloaded = nullptr;
        if (PyArg_ParseTuple(given, "UO|O", &module, &folders, &reloaded) == 0) return nullptr;
        const object source = locate(encode(module), folders == Py_None ? PySys_GetObject("path") : folders);
        // This is importlib.util.spec_from_file_location, in the module that is loaded already.
        const object spec =
            source ? import("_frozen_importlib_external").call("spec_from_file_location", module, source.get())
                   : object();
        static PyMethodDef in_place{"exec_module", defer, METH_O, nullptr};
        if (spec && PyUnicode_CompareWithASCIIString(module, "encodings.utf_8") != 0) {
            const object loader = spec.attribute("loader");
            const object function(PyCFunction_New(&in_place, loader.get()));
            if (loader && function) PyObject_SetAttrString(loader.get(), in_place.ml_name, function.get());
        }
        PyErr_Clear();
        return Py_NewRef(spec ? spec.get() : Py_None);
    }

    /// Does what the package's own code would, for the start: it imports the aliases and registers a search function.
    PREFLIGHT_COLD static PyObject* defer(PyObject* loader, PyObject* module) noexcept {
        static PyMethodDef search{"search_function", find_codec, METH_O, nullptr};
        if (PyObject_DelAttrString(loader, "exec_module") != 0 || !deferred_module::defer(module)) return nullptr;
        if (same(PyModule_GetName(module), "encodings")) {
            const object function(import("encodings.aliases") ? PyCFunction_New(&search, module) : nullptr);
            if (!function || PyCodec_Register(function.get()) != 0) return nullptr;
        }
        return Py_NewRef(Py_None);
    }

    /// It stays registered, so that the standard codecs keep their place ahead of those that scripts register.
    PREFLIGHT_COLD static PyObject* find_codec(PyObject* package, PyObject* codec) noexcept {
        const bool is_usual = deferred_module::is_waiting(package) && is_one_of(encode(codec), "utf_8 utf-8 utf8");
        const object found = is_usual ? import("encodings.utf_8").call("getregentry")
                                      : object(Py_NewRef(package)).call("search_function", codec);
        return Py_XNewRef(found.get());
    }

    /// The module's source, if that is in the first of the folders that exists.
    PREFLIGHT_COLD static object locate(std::string_view module, PyObject* folders) noexcept {
        if (!is_one_of(module, "encodings encodings.aliases encodings.utf_8")) return object();
        const halves parts = cut(module, '.');
        const text below = concat({"/", parts.found ? parts.after : "encodings/__init__", ".py"});
        for (Py_ssize_t i = 0; folders != nullptr && i < PyList_Size(folders); ++i) {
            PyObject* entry = PyList_GetItem(folders, i);
            const text folder = encode(entry);
            if (!starts_with(folder, "/") || ends_with(folder, "/")) break;
            if (answer{system::kind(concat({folder, below}))}.is_file())
                return object(PyUnicode_FromFormat("%U%s", entry, below.c_str()));
            if (system::kind(folder) != finding::missing) break;
        }
        return object();
    }

    object finder_;
};

} // namespace preflight::cpython::detail
