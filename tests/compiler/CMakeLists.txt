opentpc_test(compiler
  elementwise_test.cpp
  graph.cpp
  reader_test.cpp
  reference.cpp
  structure_test.cpp
)
target_link_libraries(compiler_test PRIVATE opentpc::compiler opentpc::sim fmt::fmt)
