// One call of a C function from Python, the calls that it makes back, and the module itself.
#include <algorithm>
#include <optional>
#include <string>

#include "convert.hpp"

namespace byway::python {
namespace {

/// A list that is longer than this takes a second call.
constexpr std::size_t first_capacity = 256;

class Call;
thread_local Call* current_call = nullptr;

class Call {
  public:
    explicit Call(const Function& function) : function_(function), outer_(std::exchange(current_call, this)) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { current_call = outer_; }

    nb::object run(const nb::args& given) {
        std::size_t next = 0;
        for (const Slot& slot : function_.slots) {
            add(slot, takes_value(slot) ? nb::object(given[next++]) : nb::none());
        }
        // A call from inside another could wait for that very one.
        const Turn turn(reader_.claims, outer_ == nullptr);
        reader_.place_handles();
        prepare_for_callbacks();
        invoke();
        while (is_ok() && !error && grow_lists()) {
            invoke();
        }
        return finish();
    }

    /// The first that a callback raised.
    std::optional<nb::python_error> error;

  private:
    struct Output {
        const Slot* slot = nullptr;
        /// The argument that points to the answer.
        void* argument = nullptr;
        std::size_t* capacity = nullptr;
        std::size_t* count = nullptr;
        nb::object filled = {};
    };

    struct Backup {
        Box* box = nullptr;
        std::unique_ptr<Box> copy;
    };

    static bool takes_value(const Slot& slot) {
        return types[slot.type].kind != Kind::unused && slot.form != Form::out && slot.form != Form::each_out &&
               slot.form != Form::list;
    }

    template <typename T>
    T* push(T value) {
        return static_cast<T*>(arguments_.emplace_back(new (reader_.allocate_bytes(sizeof value)) T(value)));
    }

    void add(const Slot& slot, nb::handle value) {
        const Type& type = types[slot.type];
        switch (slot.form) {
            case Form::user:
                return reader_.read_user(push<void*>(nullptr));
            case Form::array:
            case Form::each_in:
                return add_array(slot, value);
            case Form::count:
                reader_.read(slot.name, type, value, push<std::size_t>(0));
                each_count_ = load<std::size_t>(arguments_.back());
                return;
            case Form::out:
                return outputs_.push_back({&slot, push(reader_.allocate(type))});
            case Form::each_out:
                return outputs_.push_back({&slot, push(reader_.allocate(type, each_count_.value()))});
            case Form::list:
                return add_list(slot);
            default:
                return add_one(slot, value);
        }
    }

    void add_one(const Slot& slot, nb::handle value) {
        const Type& type = types[slot.type];
        void* const argument = arguments_.emplace_back(reader_.allocate_bytes(std::max(type.size, sizeof(void*))));
        reader_.read_slot(slot, value, argument);
        if (type.kind == Kind::jobs) {
            jobs_ = argument;
        } else if (slot.form == Form::fill || slot.form == Form::inout) {
            outputs_.push_back({.slot = &slot, .argument = argument, .filled = nb::borrow(value)});
        }
    }

    void add_array(const Slot& slot, nb::handle value) {
        const Reader::Items items = reader_.read_items(slot, value);
        push(items.first);
        if (slot.form == Form::array) {
            push(items.count);
            each_count_ = each_count_.value_or(items.count);
        } else if (items.count != each_count_.value()) {
            ask("raise_uneven", slot.name, items.count, *each_count_);
        }
    }

    void add_list(const Slot& slot) {
        void* const argument = push(reader_.allocate(types[slot.type], first_capacity));
        std::size_t* const capacity = push(first_capacity);
        outputs_.push_back(
            {&slot, argument, capacity, *push(new (reader_.allocate_bytes(sizeof(std::size_t))) std::size_t())});
    }

    bool grow_lists() {
        bool has_grown = false;
        for (const Output& output : outputs_) {
            if (output.count != nullptr && *output.count > *output.capacity) {
                *output.capacity = *output.count;
                store(output.argument, reader_.allocate(types[output.slot->type], *output.count));
                has_grown = true;
            }
        }
        return has_grown;
    }

    /// A step function cannot tell C that it has raised, so what it may spoil is copied first. It is also kept to this
    /// thread, where its exception is looked for. The GIL would let only one run anyway.
    void prepare_for_callbacks() {
        for (const Claim& claim : reader_.claims) {
            Box& box = claim.box();
            if (claim.writes && box.type->keeps == Keeps::all && (box.has_callbacks || !reader_.users.empty())) {
                backups_.push_back({&box, std::make_unique<Box>(*box.type, box.type->copy(box.pointer))});
            }
        }
        if (!backups_.empty() && jobs_ != nullptr) {
            store<void*>(jobs_, nullptr);
        }
    }

    void invoke() {
        PyThreadState* const state = function_.releases_gil ? PyEval_SaveThread() : nullptr;
        function_.invoke(function_.address, arguments_.data(), &result_);
        if (state != nullptr) {
            take_gil_back(state);
        }
    }

    [[nodiscard]] byway_status status() const {
        return types[function_.returns].kind == Kind::status ? load<byway_status>(&result_) : BYWAY_OK;
    }

    [[nodiscard]] bool is_ok() const { return status() == BYWAY_OK; }

    nb::object finish() {
        for (const Claim& claim : reader_.claims) {
            if (claim.writes) {
                keep_callbacks(claim.owner);
            }
        }
        // Even after an exception, so that new handles get an owner.
        const nb::object answer = is_ok() ? collect() : nb::none();
        if (error) {
            for (const Backup& backup : backups_) {
                std::swap(backup.box->pointer, backup.copy->pointer);
            }
            throw std::move(*error);
        }
        if (status() > BYWAY_OK) {
            ask("raise_error", status(), nb::bytes(byway_error_message()));
        }
        return answer;
    }

    /// Makes a handle hold the callbacks that C may call through it from now on.
    void keep_callbacks(nb::handle owner) const {
        Box& box = *nb::inst_ptr<Box>(owner);
        if (box.type->keeps == Keeps::none || (box.type->keeps == Keeps::last && (reader_.users.empty() || !is_ok()))) {
            return;
        }
        nb::dict kept;
        for (const Claim& claim : reader_.claims) {
            if (box.type->keeps == Keeps::all && claim.box().type->keeps == Keeps::all && claim.box().has_callbacks) {
                kept.update(claim.owner.attr("kept"));
            }
        }
        for (const nb::object& user : reader_.users) {
            kept[nb::int_(reinterpret_cast<std::uintptr_t>(user.ptr()))] = user;
        }
        owner.attr("kept") = kept;
        box.has_callbacks = !kept.empty();
    }

    [[nodiscard]] nb::object collect() const {
        if (types[function_.returns].kind != Kind::status) {
            return to_python(types[function_.returns], &result_);
        }
        nb::list answers;
        for (const Output& output : outputs_) {
            answers.append(answer_of(output));
        }
        if (answers.size() > 1) {
            return nb::tuple(answers);
        }
        return answers.size() == 1 ? nb::object(answers[0]) : nb::none();
    }

    [[nodiscard]] nb::object answer_of(const Output& output) const {
        const Form form = output.slot->form;
        const Type& type = types[output.slot->type];
        const void* const first = load<const void*>(output.argument);
        if (form == Form::fill) {
            return output.filled;
        }
        if (form == Form::list || form == Form::each_out) {
            return to_python(type, first, form == Form::list ? *output.count : each_count_.value(), form);
        }
        nb::object answer = to_python(type, first);
        if (type.kind == Kind::handle) {
            adopt(box_of(answer));
        }
        return answer;
    }

    void adopt(nb::handle owner) const {
        keep_callbacks(owner);
        Box& box = *nb::inst_ptr<Box>(owner);
        if (std::strcmp(box.type->name, "MeshEdit") == 0) {
            box.parent = reader_.claims.front().owner;
        }
    }

    const Function& function_;
    Call* outer_;
    Reader reader_;
    std::vector<void*> arguments_;
    std::vector<Output> outputs_;
    std::vector<Backup> backups_;
    std::optional<std::size_t> each_count_;
    void* jobs_ = nullptr;
    std::uint64_t result_ = 0;
};

/// Handles that a callback is given live only as long as it runs.
struct Loans {
    std::vector<nb::object> boxes;

    ~Loans() {
        for (const nb::object& box : boxes) {
            nb::inst_ptr<Box>(box)->pointer = nullptr;
        }
    }
};

void read_answer(const char* name, const Type& type, nb::handle answer, void* result) {
    const std::string label = std::string("the result of ") + name;
    if (type.kind == Kind::boolean) {
        // A function that only shows progress need not return anything.
        store(result, answer.is_none() ? std::strcmp(name, "progress") == 0 : static_cast<bool>(nb::bool_(answer)));
    } else {
        Reader().read(label.c_str(), type, answer, result);
    }
}

void run_callback(const char* name, const Type& callback, const Type& returns, nb::handle user, void* const* arguments,
                  void* result) {
    Loans loans;
    nb::list given;
    for (std::size_t i = 0; i < callback.slots.size(); ++i) {
        const Slot& slot = callback.slots[i];
        const Type& type = types[slot.type];
        const bool is_in_place = slot.form == Form::value || type.kind == Kind::handle;
        const nb::object value = to_python(type, is_in_place ? arguments[i] : load<void*>(arguments[i]));
        if (type.kind == Kind::handle) {
            loans.boxes.push_back(box_of(value));
        }
        given.append(value);
    }
    const nb::object answer = call_python(nb::object(user[name]), nb::tuple(given));
    for (std::size_t i = 0; i < callback.slots.size(); ++i) {
        if (callback.slots[i].form == Form::inout) {
            const nb::object changed = answer.is_none() ? nb::object(given[i]) : answer;
            read_answer(name, types[callback.slots[i].type], changed, load<void*>(arguments[i]));
        }
    }
    read_answer(name, returns, answer, result);
}

nb::dict defaults_of(std::size_t index) {
    Reader reader;
    const Type& type = types[index];
    void* const record = reader.allocate(type);
    type.init(record);
    return fields_to_python(type, record);
}

}  // namespace

void call_back(const char* name, int type, int returns, void* user, void* const* arguments, void* result) {
    Call* const call = current_call;
    if (call != nullptr && call->error) {
        return;
    }
    const PyGILState_STATE state = take_gil();
    try {
        run_callback(name, types[type], types[returns], static_cast<PyObject*>(user), arguments, result);
    } catch (nb::python_error& raised) {
        raised.restore();
    } catch (const std::exception& failure) {
        PyErr_SetString(PyExc_RuntimeError, failure.what());
    } catch (...) {
        park();
    }
    if (PyErr_Occurred() != nullptr && call != nullptr) {
        call->error.emplace();
    } else if (PyErr_Occurred() != nullptr) {
        PyErr_WriteUnraisable(nullptr);
    }
    PyGILState_Release(state);
}

}  // namespace byway::python

NB_MODULE(_native, module) {
    using namespace byway::python;
    // The classes and the cached queries live as long as the process.
    nb::set_leak_warnings(false);
    nb::class_<Box>(module, "Box", nb::dynamic_attr());  // NOLINT(bugprone-unused-raii): making it registers it
    module.def("call", [](std::size_t index, const nb::args& given) { return Call(functions[index]).run(given); });
    module.def("defaults_of", defaults_of);
    module.def("set_classes", set_classes);
    module.def("forget_threads", forget_threads);
}
