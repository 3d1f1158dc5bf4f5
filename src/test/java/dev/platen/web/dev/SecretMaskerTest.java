package dev.platen.web.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskerTest {

    private final SecretMasker secrets = new SecretMasker(Set.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<header value='a hunter2'/>",
                "<header value = \"hunter2\"/>",
                "<header value=hunter2/>",
                "<header value=\"a<hunter2\"/>",
                "<header name=\"key value=\"hunter2\"/>",
                "<header value=\"a\nhunter2",
                "<http url='https://a/?b&hunter2=c'>",
                "<sql>\nSELECT 1 WHERE hunter2\n</sql>",
                "<sql><![CDATA[ 1 <hunter2 ]]></sql>",
                "<!-- <hunter2>",
                "<!DOCTYPE site [<!ENTITY key 'hunter2'>]>"
            })
    void masksValuesInMalformedXml(String text) {
        assertThat(secrets.maskSource("site.xml", text))
                .doesNotContain("hunter2")
                .hasLineCount((int) text.lines().count());
    }

    @Test
    void preservesElementAndAttributeNames() {
        assertThat(secrets.maskSource("site.xml", "  <route pth=\"/a\"/> text </site>"))
                .isEqualTo("  <route pth=\"…\"/> … </site>");
    }
}
