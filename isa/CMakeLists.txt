opentpc_library(isa
  src/element_type.cpp
  src/error.cpp
  src/program.cpp
)
target_include_directories(opentpc_isa SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(opentpc_isa PUBLIC Boost::headers PRIVATE fmt::fmt LLVMObject)
