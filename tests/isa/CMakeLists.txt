opentpc_test(isa assembler_test.cpp encoding_test.cpp)
target_link_libraries(isa_test PRIVATE opentpc::isa fmt::fmt)
