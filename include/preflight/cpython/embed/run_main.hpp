#pragma once

#include <preflight/cpython/embed/execute.hpp>
#include <preflight/cpython/model/schema.hpp>

// The python command's own work. Py_RunMain is of no use to a guest: it finalizes, and up to 3.12 ends the process on
// SystemExit.
namespace preflight::cpython::detail {

/// Yields the code to run in `__main__`, which C++ then runs, so that tracebacks show the program's frames only.
inline constexpr const char* main_source = R"python(
import sys
main = sys.modules["__main__"].__dict__

def put_first(entry):
    if not sys.flags.safe_path:
        sys.path.insert(0, entry)

def module_code(name, missing):
    import importlib.util
    try:
        spec = importlib.util.find_spec(name)
    except ImportError as error:
        if not f"{name}.".startswith(f"{error.name}."):  # a package's own import failed
            raise
        spec = None
    except ValueError:
        spec = None
    if spec and spec.submodule_search_locations is not None:
        return module_code(name + ".__main__", f"{name!r} is a package with no __main__ module")
    code = spec and spec.loader.get_code(spec.name)
    if not code:
        raise SystemExit(f"{sys.executable}: {missing}")
    main.update(__file__=spec.origin, __loader__=spec.loader, __package__=spec.parent, __spec__=spec)
    return code

def is_importable(path):
    for hook in sys.path_hooks:
        try:
            return bool(hook(path))
        except ImportError:
            pass
    return False

def script_code(path, skips_line):
    import io, os, marshal, importlib.machinery
    if is_importable(path):
        sys.path.insert(0, path)
        own = sys.modules.pop("__main__")
        try:
            return module_code("__main__", f"there is no __main__ module in {path!r}")
        finally:
            sys.modules["__main__"] = own
    put_first(os.path.dirname(os.path.realpath(path)))
    try:
        with io.open_code(path) as file:
            source = file.read()
    except OSError as error:
        print(f"{sys.executable}: cannot open {path!r}: {error.strerror}", file=sys.stderr)
        raise SystemExit(2)
    if path.endswith(".pyc"):
        loader = importlib.machinery.SourcelessFileLoader("__main__", path)
        main.update(__file__=path, __loader__=loader)
        return loader.get_code("__main__")
    main.update(__file__=path, __loader__=importlib.machinery.SourceFileLoader("__main__", path))
    return compile(b"\n" + source.partition(b"\n")[2] if skips_line else source, path, "exec", dont_inherit=True)

def is_interactive():
    return bool(sys.flags.interactive or (sys.stdin and sys.stdin.isatty()))

def program(command, module, script, skips_line):
    if command is not None:
        put_first("")
        if sys.version_info >= (3, 14) and command.lstrip("\n")[:1] in (" ", "\t"):
            import textwrap
            command = textwrap.dedent(command)
        return compile(command, "<string>", "exec", dont_inherit=True)
    if module is not None:
        import os
        put_first(os.getcwd())
        code = module_code(module, f"No module named {module}")
        sys.argv[0] = main["__file__"]
        return code
    if script is not None:
        return script_code(script, skips_line)
    put_first("")
    if not is_interactive():
        main["__file__"] = "<stdin>"
        return compile(sys.stdin.buffer.read() if sys.stdin else "", "<stdin>", "exec", dont_inherit=True)

def prompt(is_first):
    import code, os
    if is_first and not sys.flags.quiet:
        print(f"Python {sys.version} on {sys.platform}", file=sys.stderr)
    startup = is_first and not sys.flags.ignore_environment and os.environ.get("PYTHONSTARTUP")
    console = code.InteractiveConsole(main, "<stdin>")
    if startup and os.path.isfile(startup):
        with open(startup, "rb") as file:
            console.runcode(compile(file.read(), startup, "exec"))
    getattr(sys, "__interactivehook__", lambda: None)()
    console.interact(banner="", exitmsg="")
)python";

/// Runs the command, module or script of a config, or standard input, or the prompt. The GIL must be held.
PREFLIGHT_COLD inline int run_program(const store& values) noexcept {
    const object helpers(PyDict_New());
    if (!helpers || !object(PyRun_StringFlags(main_source, Py_file_input, helpers.get(), helpers.get(), nullptr)))
        return exit_status();
    const auto helper = [&helpers](const char* key) { return PyDict_GetItemString(helpers.get(), key); };
    const auto argument = [&values](field_id id) {
        const cell& value = values[id.position];
        return object(value.is_unset ? Py_NewRef(Py_None) : PyUnicode_DecodeFSDefault(value.string.c_str()));
    };
    const object code(PyObject_CallFunction(
        helper("program"), "OOOi", argument("run_command").get(), argument("run_module").get(),
        argument("run_filename").get(), static_cast<int>(values[field_id("skip_source_first_line").position].number)));
    const bool has_program = code.get() != Py_None;
    if (code && has_program) object(PyEval_EvalCode(code.get(), helper("main"), helper("main")));
    int status = exit_status();
    const bool inspects = values[field_id("inspect").position].number > 0;
    if (!has_program || (inspects && object(PyObject_CallNoArgs(helper("is_interactive"))).get() == Py_True)) {
        flush_streams();
        object(PyObject_CallOneArg(helper("prompt"), has_program ? Py_False : Py_True));
        status = exit_status();
    }
    return flushed(status);
}

} // namespace preflight::cpython::detail
