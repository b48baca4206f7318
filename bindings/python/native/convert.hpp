// Values, from Python to C and back.
#pragma once

#include <memory>
#include <vector>

#include "handles.hpp"

namespace byway::python {

/// Makes C values of Python ones, and owns all that they point to. Arrays are copied, since another thread could
/// change them after the library has checked them.
class Reader {
  public:
    struct Items {
        void* first = nullptr;
        std::size_t count = 0;
    };

    /// Zeroed room, in which records have their size.
    std::byte* allocate(const Type& type, std::size_t count = 1);
    std::byte* allocate_bytes(std::size_t size, std::size_t count = 1);
    void read(const char* name, const Type& type, nb::handle value, void* to);
    /// For a parameter or a field that is neither an array nor an output. `to` has room for what C holds there.
    void read_slot(const Slot& slot, nb::handle value, void* to);
    Items read_items(const Slot& slot, nb::handle value);
    /// Where C wants a `user` pointer: the dictionary of the callbacks that were read since the last one.
    void read_user(void* to);
    /// Writes the handles' pointers, which is safe only during a turn.
    void place_handles() const;

    std::vector<Claim> claims;
    /// What `user` pointers point to.
    std::vector<nb::object> users;

  private:
    void read_tuple(const char* name, const Type& type, nb::handle value, std::byte* to);
    void read_record(const char* name, const Type& type, nb::handle value, std::byte* to);
    void read_handle(const Slot& slot, nb::handle value, void* to);
    void read_callback(const Slot& slot, nb::handle value, void* to);
    const char* read_text(const char* name, nb::handle value);

    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::vector<std::pair<const Box*, void*>> places_;
    std::vector<std::shared_ptr<byway_jobs>> pools_;
    nb::object callbacks_;
};

/// A handle is owned by what this returns.
nb::object to_python(const Type& type, const void* from);
nb::object to_python(const Type& type, const void* first, std::size_t count, Form form);
nb::dict fields_to_python(const Type& type, const void* from);
nb::object box_of(nb::handle object);

/// Gives the namespace in which the types' classes are, or will be.
void set_classes(const nb::dict& classes);
nb::handle class_of(const Type& type);
/// After a fork, the pool's threads are gone.
void forget_threads();

}  // namespace byway::python
