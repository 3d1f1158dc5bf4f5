package dev.platen.site.pages;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The unparsed parameter values of a request. */
@FunctionalInterface
public interface RequestValues {

    RequestValues NONE = name -> Stream.empty();

    /** Returns the values of {@code name} in request order. Each is decoded only when the stream reaches it. */
    Stream<String> getValues(String name);

    static RequestValues of(Map<String, List<String>> valuesByName) {
        return name -> valuesByName.getOrDefault(name, List.of()).stream();
    }
}
