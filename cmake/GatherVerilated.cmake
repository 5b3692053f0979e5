# Gathers what Verilator wrote to DIR, under names that depend on the design, into two files with known names: the code
# that runs in every cycle, and the code that runs once.

file(GLOB sources RELATIVE ${DIR} ${DIR}/V*.cpp)
foreach(source IN LISTS sources)
  if(source MATCHES "__Slow|__Syms")
    string(APPEND slow "#include \"${source}\"\n")
  else()
    string(APPEND fast "#include \"${source}\"\n")
  endif()
endforeach()
file(WRITE ${DIR}/fast.cpp "${fast}")
file(WRITE ${DIR}/slow.cpp "${slow}")
