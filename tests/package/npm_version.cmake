# Fails unless the package.json that FILE names has the version VERSION.
file(READ ${FILE} json)
string(JSON found GET "${json}" version)
if(NOT found STREQUAL VERSION)
  message(FATAL_ERROR "${FILE} has the version ${found}, but CMakeLists.txt has ${VERSION}")
endif()
