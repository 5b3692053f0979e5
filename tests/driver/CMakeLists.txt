opentpc_test(driver array_test.cpp config_test.cpp job_test.cpp)
target_link_libraries(driver_test PRIVATE opentpc::driver)
