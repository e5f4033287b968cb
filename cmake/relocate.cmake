# Makes each program in FOLDER look for its libraries in ../lib, and nowhere else that it was told of.
file(GLOB programs ${FOLDER}/*)
foreach(program IN LISTS programs)
  file(RPATH_SET FILE ${program} NEW_RPATH "$ORIGIN/../lib")
endforeach()
