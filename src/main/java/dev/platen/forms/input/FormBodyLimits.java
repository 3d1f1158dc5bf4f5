package dev.platen.forms.input;

import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The size limits of one request body.
 *
 * @param values the maximum number of values, declared by the form or not
 * @param items the maximum total item count of all repeats and multi-valued fields
 */
public record FormBodyLimits(
        @DefaultValue("1MB") DataSize body,
        @DefaultValue("10000") int values,
        @DefaultValue("5000") int items) {}
