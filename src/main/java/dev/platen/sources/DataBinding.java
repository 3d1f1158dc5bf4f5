package dev.platen.sources;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.site.PageRequest;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.sources.loader.SourceKey;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.server.ResponseStatusException;

/**
 * A {@code <data>}: binds one source to a stylesheet parameter of a page.
 *
 * @param required whether an empty result causes a 404
 * @param optional whether the page renders without it if the load fails
 * @param pageParameter the parameter that selects a page of {@code size} rows; null for all rows
 */
record DataBinding(
        String name,
        CachedSource source,
        boolean required,
        boolean optional,
        @Nullable String pageParameter,
        int size) {

    private static final int DEFAULT_SIZE = 20;

    static DataBinding read(DefinitionElement data, CachedSource source, SourceProperties limits) {
        String name = requireNonNullElse(data.getAttribute("name"), source.name());
        ParameterDefinition.validateName(name, data);
        String page = data.getAttribute("page");
        Integer size = data.getInteger("size", 1, limits.maxRows());
        if (page == null && size != null) {
            data.report("size needs page, the name of the parameter that holds the page's number");
        }
        if (page != null && !source.loader().hasRows()) {
            data.report("only <sql>, <files>, <search> and a CSV <file> have rows to page");
        }
        DataBinding binding = new DataBinding(
                name,
                source,
                data.getBoolean("required", false),
                data.getBoolean("optional", false),
                page,
                requireNonNullElse(size, DEFAULT_SIZE));
        if (binding.required && binding.optional) {
            data.report("<data> cannot be both required and optional");
        }
        return binding;
    }

    SourceKey createKey(PageRequest request) {
        return SourceKey.of(
                source.parameters(),
                request,
                pageParameter == null ? null : new SourceKey.Paging(getPageNumber(request), size));
    }

    private int getPageNumber(PageRequest request) {
        XdmAtomicValue value = request.arguments().get(requireNonNull(pageParameter));
        try {
            int page = value == null ? 1 : Integer.parseInt(value.getStringValue());
            Assert.isTrue(page >= 1, "the page number is less than 1");
            return page;
        } catch (IllegalArgumentException e) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST,
                    "The parameter \"" + pageParameter + "\" must be a page number, from 1.",
                    e);
        }
    }
}
