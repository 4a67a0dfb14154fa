// The Python tests' way into the library and into CPython. It reads one JSON request on each line, serves it in a child
// process, and prints one JSON reply. See probe.py for the keys.
#include <preflight/cpython.hpp>
#include <preflight/cpython/json.hpp>

#include <csignal>
#include <fcntl.h>
#include <iostream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace pf = preflight;
namespace cpy = preflight::cpython;
using cpy::detail::json;

// CPython's private functions are the oracle.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-redundant-declaration)
extern "C" {
PyAPI_FUNC(const PyConfig*) _Py_GetConfig(void);
PyAPI_FUNC(PyObject*) _Py_GetConfigsAsDict(void);
}
// NOLINTEND(bugprone-reserved-identifier, readability-redundant-declaration)

namespace {

int reply_file = -1;

/// Each part of a reply is written at once, so that it survives a crash.
void send(const char* key, const json& value) {
    const std::string line = json{{key, value}}.dump(-1, ' ', true) + '\n';
    if (write(reply_file, line.data(), line.size()) < 0) _exit(99);
}

pf::text bytes(const json& value) { return cpy::detail::from_json_text(value.get_ref<const std::string&>()); }

json fields_of(const pf::store& values) {
    json fields = json::object();
    for (std::size_t i = 0; i < values.size(); ++i)
        if (values.has(i))
            fields[std::string(values.field(i).name)] = cpy::detail::value_json(values.field(i), values[i]);
    return fields;
}

cpy::config configure(const json& request, const cpy::target& target) {
    const std::string preset = request["preset"];
    cpy::config config(cpy::embedded, target);
    if (preset == "lean") config = {cpy::lean, target};
    if (preset == "isolated") config = {cpy::isolated, target};
    if (preset == "python") config = {cpy::python, target};
    if (preset == "compat") config = {cpy::compat, target};
    for (const auto& [key, value] : request["fields"].items()) {
        if (value.is_array()) {
            for (const json& item : value) config.append(key, bytes(item));
        } else {
            config.set(key, value.is_string() ? bytes(value) : pf::text(value.dump()));
        }
    }
    for (const json& rule : request["allow"]) config.allow(bytes(rule));
    return config;
}

void set_the_scene(const json& request) {
    clearenv();
    for (const auto& [key, value] : request["env"].items()) setenv(key.c_str(), bytes(value).c_str(), 1);
    if (chdir(bytes(request["cwd"]).c_str()) != 0) _exit(98);
    if (request["locale"].is_string()) std::setlocale(LC_CTYPE, bytes(request["locale"]).c_str());
    if (request["user"].is_number() && setuid(request["user"]) != 0) _exit(97);
    for (const auto& [key, value] : request["legacy"].items()) {
        if (value.is_number()) {
            cpy::detail::legacy_global_at(pf::find_word(cpy::detail::global_names, key)) = value;
            continue;
        }
        const pf::text narrow = bytes(value);
        const std::wstring wide(narrow.begin(), narrow.end());
        reinterpret_cast<void (*)(const wchar_t*)>(dlsym(RTLD_DEFAULT, key.c_str()))(wide.c_str());
    }
}

/// Text as bytes. A character that the locale cannot encode came from a UTF-8 file, and is given as it stood there.
json wide_json(const wchar_t* wide) {
    if (wide == nullptr) return nullptr;
    pf::text result;
    for (; *wide != 0; ++wide) {
        const wchar_t letter[] = {*wide, 0};
        const pf::text encoded = cpy::detail::encode(letter);
        const cpy::detail::object string(encoded.empty() ? PyUnicode_FromWideChar(letter, 1) : nullptr);
        result += string ? PyUnicode_AsUTF8(string.get()) : encoded.c_str();
    }
    return cpy::detail::to_json_text(result);
}

void send_real_fields() {
    if (PyGILState_GetThisThreadState() == nullptr) return;
    PyErr_Clear();
    const cpy::detail::object configs(_Py_GetConfigsAsDict());
    PyObject* preconfig = PyDict_GetItemString(configs.get(), "pre_config");
    void* real = const_cast<PyConfig*>(_Py_GetConfig());
    json fields = json::object();
    for (std::size_t i = 0; i < cpy::fields.size; ++i) {
        const pf::field_info& field = pf::table_of<cpy::schema>.fields[i];
        const std::string key(field.name);
        const std::int16_t offset = cpy::detail::offsets<PyConfig>.items[i];
        if (offset < 0) {
            if (PyObject* value = PyDict_GetItemString(preconfig, key.c_str())) fields[key] = PyLong_AsLong(value);
        } else if (field.type.shape == pf::shape::text) {
            fields[key] = wide_json(cpy::detail::member_at<wchar_t*>(real, offset));
        } else if (field.type.shape == pf::shape::list) {
            const auto& items = cpy::detail::member_at<PyWideStringList>(real, offset);
            fields[key] = json::array();
            for (Py_ssize_t item = 0; item < items.length; ++item) fields[key].push_back(wide_json(items.items[item]));
        } else {
            fields[key] = key == "hash_seed" ? cpy::detail::member_at<long>(real, offset)
                                             : cpy::detail::member_at<int>(real, offset);
        }
    }
    send("fields", fields);
}

/// CPython alone: the settings go into its structs unchecked, and it starts in one call.
void start_raw(const cpy::config& config, const json& request) {
    PyStatus status = cpy::detail::preinitialize(config.values());
    if (PyStatus_Exception(status) == 0)
        status = cpy::detail::filled_config(config.values()).pass_to(Py_InitializeFromConfig);
    const char* failed = PyStatus_IsExit(status) != 0 ? "exit" : "error";
    send("status", PyStatus_Exception(status) == 0 ? "ok" : failed);
    send("exit_code", status.exitcode);
    send("message", status.err_msg == nullptr ? "" : status.err_msg);
    if (PyGILState_GetThisThreadState() != nullptr)
        send("exception", cpy::detail::to_json_text(cpy::detail::take_exception_text()));
    send_real_fields();
    if (PyStatus_Exception(status) != 0 || !request["code"].is_string()) return;
    send("code_status", cpy::detail::execute(bytes(request["code"])));
    send("finalized", Py_FinalizeEx());
}

template <class... Stages>
void start(const cpy::config& config, const json& request, const Stages&... stages) {
    auto python = cpy::start(config, stages...);
    send("status", python ? "ok" : (python.error().is_exit ? "exit" : "error"));
    send("problems", cpy::detail::problems_json(python ? python->warnings() : python.error().problems));
    if (!python) {
        send("exit_code", python.error().exit_code);
        send("stage", python.error().stage.view());
        send("output", python.error().output.view());
        send("touched", PyGILState_GetThisThreadState() != nullptr);
        return;
    }
    send_real_fields();
    send("live", fields_of(python->config().values()));
    if (request["code"].is_string()) send("code_status", python->run(bytes(request["code"])));
    if (request["mode"] == "main") send("code_status", python->run_main());
}

void predict(const cpy::config& config, const cpy::machine_view& machine, const cpy::target& target) {
    cpy::machine record;
    const json predicted = cpy::detail::explanation_json(cpy::explain(config, cpy::recorder(machine, record), target));
    send("predicted", predicted);
    const std::string saved = cpy::to_json(record, target);
    send("record", saved);
    const auto replay = cpy::machine_from_json(saved, "record", {});
    send("replays",
         replay && predicted == cpy::detail::explanation_json(cpy::explain(config, replay->machine, replay->target)));
}

void serve(const json& request, const cpy::target& loaded) {
    if (request["machine"].is_string()) {
        const auto replay = cpy::machine_from_json(request["machine"].get<std::string>(), "machine", loaded);
        if (!replay) _exit(replay.error().report());
        predict(configure(request, replay->target), replay->machine, replay->target);
        return;
    }
    set_the_scene(request);
    const cpy::config config = configure(request, loaded);
    predict(config, cpy::this_machine(), loaded);
    if (request["mode"] == "raw") start_raw(config, request);
    if (request["mode"] == "start" || request["mode"] == "main") start(config, request);
    if (request["mode"] == "paused") {
        start(config, request, pf::stage<"a">(), pf::stage<"b">().needs<"preconfig">(),
              pf::stage<"c">().needs<"core">(), pf::stage<"d">().needs<"encodings">(),
              pf::stage<"e">().needs<"guest">());
    }
}

std::string drain(int file) {
    std::string contents(static_cast<std::size_t>(lseek(file, 0, SEEK_END)), '\0');
    if (pread(file, contents.data(), contents.size(), 0) < 0) contents.clear();
    close(file);
    return contents;
}

json serve_in_child(const json& request, const cpy::target& loaded) {
    const int streams[] = {memfd_create("in", 0), memfd_create("out", 0), memfd_create("err", 0)};
    reply_file = memfd_create("reply", 0);
    const pf::text input = bytes(request["stdin"]);
    if (pwrite(streams[0], input.data(), input.size(), 0) < 0) _exit(96);
    const pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < 3; ++i) dup2(streams[i], i);
        alarm(60);
        serve(request, loaded);
        std::fflush(nullptr);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    close(streams[0]);
    std::remove(pf::format("/tmp/perf-{}.map", {pf::to_text(child)}).c_str()); // left by perf_profiling
    json reply = {{"stdout", cpy::detail::to_json_text(drain(streams[1]))},
                  {"stderr", cpy::detail::to_json_text(drain(streams[2]))},
                  {"died", WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status)}};
    const std::string parts = drain(reply_file);
    for (pf::pieces line(parts, '\n'); line.next();)
        if (!(*line).empty()) reply.update(json::parse(*line));
    return reply;
}

} // namespace

int main() {
    const rlimit no_core_files{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_files);
    std::ios::sync_with_stdio(false); // so that a child's stdin has nothing of the requests in its buffer
    const cpy::target loaded = cpy::this_target();
    for (std::string line; std::getline(std::cin, line);) {
        const json reply = serve_in_child(*cpy::detail::parse_json(line), loaded);
        std::cout << cpy::detail::dump(reply, -1) << std::flush;
    }
}
