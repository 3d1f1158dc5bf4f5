package dev.platen.uploads;

import dev.platen.testing.TestDatabase;

class UploadsOnH2Test extends UploadsContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.H2;
    }
}
