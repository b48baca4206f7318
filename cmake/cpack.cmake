# What `cpack` makes of the install rules: an archive, or with -G DEB a Debian package. `./dev package` makes both.
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_VENDOR "The Byway authors")
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
endif()
set(CPACK_PACKAGE_DESCRIPTION
  "Byway bakes navmeshes, and finds paths on them, on grids, on waypoint graphs\n"
  "and in side-scrollers. It moves crowds of agents along those paths.\n"
  "This package has the C++ and C libraries, their headers, and the program.")
string(CONCAT CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# Depends is read from the binaries, so it is right for the release of Debian or Ubuntu that built them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# This also runs ldconfig once the package is installed.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# For the text in pictures.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
# For linking byway::import, which is static.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libassimp-dev, libdraco-dev, libmeshoptimizer-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")

include(CPack)
