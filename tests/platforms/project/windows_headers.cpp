// The public headers must compile after those of Windows and of engines, whose macros take common words.
#include <windows.h>

// The standard library guards itself against these, or MinGW's turns them off.
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#define min(a, b) a macro of Windows
#define max(a, b) a macro of Windows

#include <byway/byway.h>
#include <byway/import.h>
#include <byway/world.h>

#include <byway/byway.hpp>
#include <byway/import.hpp>
#include <byway/jump_simulation.hpp>
#include <byway/simulation.hpp>
#include <byway/world.hpp>
