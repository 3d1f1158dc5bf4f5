package dev.platen.response;

import dev.platen.testing.TestDatabase;

class ServiceClientOnH2Test extends ServiceClientContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.H2;
    }
}
