package dev.platen.render;

import dev.platen.xml.saxon.ExtensionFunction;
import dev.platen.xml.saxon.ExtensionFunction.ArgumentType;
import dev.platen.xml.saxon.Transformation;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.QName;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatus;

/** The XPath functions in the namespace {@code urn:platen}. */
@Configuration(proxyBeanMethods = false)
class PageFunctions {

    /** In the second argument, a sequence fills the message's numbered placeholders and a map its named ones. */
    @Bean
    ExtensionFunction stringFunction() {
        return ExtensionFunction.of(
                createName("string"),
                1,
                List.of(ArgumentType.OPTIONAL_STRING, ArgumentType.ANY_SEQUENCE),
                (transformation, arguments) -> getRenderContext(transformation)
                        .formatString(
                                arguments.getString(0),
                                arguments.getCount() > 1 ? arguments.getKeyedValues(1) : Map.of()));
    }

    @Bean
    ExtensionFunction titleFunction() {
        return ExtensionFunction.of(
                createName("title"),
                0,
                List.of(),
                (transformation, arguments) -> getRenderContext(transformation).formatTitle());
    }

    @Bean
    ExtensionFunction urlFunction() {
        return ExtensionFunction.of(
                createName("url"),
                1,
                List.of(ArgumentType.OPTIONAL_STRING, ArgumentType.STRING),
                (transformation, arguments) -> getRenderContext(transformation)
                        .createUrl(arguments.getString(0), arguments.getCount() > 1 ? arguments.getString(1) : null));
    }

    @Bean
    ExtensionFunction queryFunction() {
        return ExtensionFunction.of(
                createName("query"),
                0,
                List.of(),
                (transformation, arguments) -> getRenderContext(transformation).formatQuery());
    }

    @Bean
    ExtensionFunction statusFunction() {
        return ExtensionFunction.ofSideEffect(
                createName("status"),
                List.of(ArgumentType.DOUBLE),
                (transformation, arguments) -> getRenderContext(transformation).setStatus(arguments.getLong(0)));
    }

    @Bean
    ExtensionFunction headerFunction() {
        return ExtensionFunction.ofSideEffect(
                createName("header"),
                List.of(ArgumentType.STRING, ArgumentType.ANY_SEQUENCE),
                (transformation, arguments) -> getRenderContext(transformation)
                        .getResponseControl()
                        .setHeader(arguments.getString(0), String.join(", ", arguments.getStrings(1))));
    }

    @Bean
    ExtensionFunction redirectFunction() {
        return ExtensionFunction.ofSideEffect(
                createName("redirect"),
                1,
                List.of(ArgumentType.STRING, ArgumentType.DOUBLE),
                (transformation, arguments) -> getRenderContext(transformation)
                        .getResponseControl()
                        .setRedirect(
                                arguments.getString(0),
                                arguments.getCount() > 1 ? arguments.getLong(1) : HttpStatus.FOUND.value()));
    }

    private static QName createName(String localName) {
        return new QName("p", "urn:platen", localName);
    }

    private static RenderContext getRenderContext(Transformation transformation) {
        return transformation.getHost(RenderContext.class);
    }
}
