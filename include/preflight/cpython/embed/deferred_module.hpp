#pragma once

#include <preflight/cpython/embed/object.hpp>

namespace preflight::cpython::detail {

/// A module that is imported like any other, but whose code runs only when something that it defines is asked for.
class deferred_module {
public:
    /// In place of the loader's `exec_module`.
    static bool defer(PyObject* module) noexcept { return PyModule_AddFunctions(module, hooks()) == 0; }

    static bool is_waiting(PyObject* module) noexcept {
        return PyDict_GetItemString(PyModule_GetDict(module), "__getattr__") != nullptr;
    }

private:
    static PyMethodDef* hooks() noexcept {
        static PyMethodDef all[] = {
            {"__getattr__", missing_attribute, METH_O, nullptr}, {"__dir__", names, METH_NOARGS, nullptr}, {}};
        return all;
    }

    static PyObject* missing_attribute(PyObject* module, PyObject* key) noexcept {
        return run(module) ? PyObject_GetAttr(module, key) : nullptr;
    }
    static PyObject* names(PyObject* module, PyObject* /*none*/) noexcept {
        return run(module) ? PyDict_Keys(PyModule_GetDict(module)) : nullptr;
    }

    /// The hooks stay until the code has run, so that a second thread waits here instead of seeing half a module.
    PREFLIGHT_COLD static bool run(PyObject* module) noexcept {
        const object imports = import("_imp");
        const object release = imports.attribute("release_lock");
        if (!release || !imports.call("acquire_lock")) return false;
        if (is_waiting(module) && object(Py_NewRef(module)).attribute("__loader__").call("exec_module", module)) {
            for (const PyMethodDef* hook = hooks(); hook->ml_name != nullptr; ++hook)
                PyDict_DelItemString(PyModule_GetDict(module), hook->ml_name);
        }
        const object error = take_exception();
        const object released(PyObject_CallNoArgs(release.get()));
        if (error) raise(error);
        return released && !error;
    }
};

} // namespace preflight::cpython::detail
