// Linking this needs every library that the readers use.
#include <byway/import.hpp>

int main() {
    const byway::Result<byway::Level> level = byway::Level::read("absent.obj");
    return !level && level.error().code() == byway::ErrorCode::file_access ? 0 : 1;
}
