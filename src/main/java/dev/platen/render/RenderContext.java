package dev.platen.render;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.response.ResponseControl;
import dev.platen.site.Generation;
import dev.platen.site.PageInput;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.IcuMessage;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.MessageFormatter;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.routing.DefaultStylesheet;
import dev.platen.validation.DocumentValidation;
import dev.platen.validation.SiteValidations;
import dev.platen.validation.ValidationReport;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteUri;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.ChainResult;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.ResultDocumentCollector;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One render of one page: its global parameters, and the state that the {@code p:} functions read and write. */
final class RenderContext {

    private static final Set<String> PUBLIC_PARAMETERS = Set.of("lang", "path", "today");

    private final PageRequest request;
    private final SourceDocument source;
    private final Generation generation;
    private final Map<String, PageInput> inputs;
    private final MessageFormatter messageFormatter;
    private final Clock clock;
    private final Transformation transformation;
    private final ResponseControl response;
    private boolean trusted;
    private boolean readsUser;
    private @Nullable XdmNode sourceDocument;
    private @Nullable LocalDate day;
    private @Nullable ValidationReport validationReport;

    RenderContext(RenderInput renderInput, XmlDocumentProvider xml, MessageFormatter messageFormatter, Clock clock) {
        this.request = renderInput.request();
        this.source = renderInput.source();
        this.generation = request.generation();
        this.inputs = renderInput.inputs();
        this.messageFormatter = messageFormatter;
        this.clock = clock;
        this.response = new ResponseControl(request);
        this.transformation = new Transformation(source.selectXmlProvider(xml), clock, this);
        transformation.setAuthority(request.authority());
        transformation.setParameterNames(this::listParameterNames);
        if (renderInput.inspection() != null) {
            transformation.setInspection(renderInput.inspection());
        }
    }

    Transformation getTransformation() {
        return transformation;
    }

    /** Runs the stages of the pipeline: source document, stylesheet chain, and serialization into {@code buffer}. */
    RenderedPage renderTo(PageSerializer serializer, OutputBuffer buffer, RenderDeadline deadline) {
        SourceDocument.StylesheetChain chain = deadline.runCompilation(() -> source.loadStylesheets(transformation));
        trusted = !chain.accessScope().isBrowserScope();
        CompiledStylesheet firstStep = chain.steps().get(0);
        XdmNode document = source.loadDocument(transformation, firstStep.getStrippingRule());
        sourceDocument = document;
        validateSource(document);
        Transformation.Parameters parameters =
                chain.accessScope() == FileAccessScope.PUBLIC ? this::getPublicParameter : this::getParameter;
        transformation.setCompilationRunner(deadline::runCompilation);
        ResultDocumentPage resultPage = ResultDocumentPage.find(request);
        ResultDocumentCollector collector = null;
        if (resultPage != null) {
            collector = new ResultDocumentCollector(resultPage.limits().maxSize());
            transformation.setResultDocumentCollector(collector);
        }
        ChainResult result = transformation.run(document, chain.steps(), chain.accessScope(), parameters);
        String mediaType = serializer.serialize(result, request, buffer);
        if (transformation.isCancelled()) {
            // xsl:try can catch the error that a checkpoint raises, and finish with part of the work undone.
            throw new DiagnosticException(
                    Diagnostic.inFile(firstStep.path(), "the render was cancelled at platen.render.timeout"));
        }
        RenderedPage.Dependencies dependencies = new RenderedPage.Dependencies(
                transformation.getContentDependencies(),
                day,
                transformation.dependsOnAuthority() ? requireNonNullElse(request.authority(), "") : null,
                transformation.isRepeatable(),
                transformation.getDocumentDiagnostics(),
                transformation.getRecoveries());
        RenderedPage page = new RenderedPage(
                response.getStatus(),
                response.buildHeaders(),
                mediaType,
                response.isRedirect() ? new byte[0] : buffer.toByteArray(),
                dependencies);
        return resultPage == null || collector == null
                ? page
                : page.withResultDocuments(
                        ResultDocumentSet.of(page, collector, resultPage.resolveName(request.arguments()), readsUser));
    }

    private void validateSource(XdmNode document) {
        DocumentValidation validation = SiteValidations.findValidation(generation, request.page());
        if (validation != null) {
            validationReport = validation.validateDocument(source.loadForValidation(document), transformation);
            if (!validationReport.isValid() && !validation.continuesOnError()) {
                throw source.createValidationFailure(validationReport);
            }
        }
    }

    /**
     * A stylesheet named by a public document is untrusted, so it receives only values derived from the URL and the
     * date.
     */
    private @Nullable XdmValue getPublicParameter(String name) {
        DefaultStylesheet stylesheet =
                generation.router().findDefaultStylesheet(request.page().file(), generation.xmlCache());
        if (stylesheet != null) {
            String value = stylesheet.parameters().get(name);
            return value == null ? null : new XdmAtomicValue(value);
        }
        return PUBLIC_PARAMETERS.contains(name) || request.page().declaresParameter(name) ? getParameter(name) : null;
    }

    private @Nullable XdmValue getParameter(String name) {
        if (!request.page().hasTemplate()) {
            // A stylesheet written for a browser may use the predefined names for something else.
            return null;
        }
        if (validationReport != null && name.equals(ValidationReport.PARAMETER)) {
            return validationReport.toDocument(generation.xmlCache().getEngine());
        }
        readsUser |= SiteUser.isUserVariable(name) || name.equals("navigation");
        return switch (name) {
            case "lang" -> new XdmAtomicValue(request.getLanguage());
            case "path" -> new XdmAtomicValue(request.localizedPath().path());
            case "today" -> new XdmAtomicValue(getToday());
            case "site" -> generation.settings().document();
            case "navigation" ->
                generation.navigation().getDocument(request.localizedPath(), request.user()::hasAnyRole);
            case "user" -> request.user().toDocument(generation.xmlCache().getEngine());
            default -> {
                if (request.user().getVariable(name) instanceof String state) {
                    yield new XdmAtomicValue(state);
                }
                PageInput input = inputs.get(name);
                yield input == null ? request.arguments().getXdmValue(name) : input.value();
            }
        };
    }

    private Collection<String> listParameterNames() {
        Set<String> names = new HashSet<>(inputs.keySet());
        if (request.page().hasTemplate()) {
            names.addAll(ParameterDefinition.RESERVED);
        }
        request.page().parameters().forEach(parameter -> names.add(parameter.name()));
        return names;
    }

    private LocalDate getToday() {
        if (day == null) {
            day = LocalDate.now(clock);
        }
        return day;
    }

    /** A computed {@code key} may come from user input, so an unknown key is returned as text instead of failing. */
    String formatString(String key, Map<String, ?> arguments) {
        IcuMessage message = generation
                .messages()
                .getMessages(request.localizedPath().language())
                .get(key.strip());
        return message == null ? key : messageFormatter.formatMessage(message, arguments);
    }

    String formatTitle() {
        String selected = sourceDocument == null ? "" : DocumentTitles.selectTitle(request, sourceDocument);
        String key = request.page().title();
        return key == null || !selected.isEmpty() ? selected : formatString(key, Map.of());
    }

    String formatQuery() {
        return PageQueryFormatter.formatQuery(request);
    }

    String createUrl(String href, @Nullable String language) {
        LocalizedPath localizedPath = request.localizedPath();
        if (!LocalizedPath.isLocal(href)) {
            return href;
        }
        SupportedLanguages languages = generation.settings().languages();
        if (language == null) {
            return localizedPath.linkPrefix().isEmpty() || isPublicFile(href)
                    ? localizedPath.contextPath() + href
                    : localizedPath.createLink(href, languages);
        }
        String tag = languages.findTag(language.strip());
        if (tag == null) {
            throw new IllegalArgumentException(
                    "\"" + language + "\" is not one of the site's languages, " + languages.getTags());
        }
        // Prefix the default language too, or Accept-Language would override the user's choice.
        return localizedPath.contextPath()
                + (languages.isMultilingual() ? "/" + tag : "")
                + languages.stripLanguage(href);
    }

    /** A public file without a translated variant gets no language prefix, so that browsers cache it once. */
    private boolean isPublicFile(String href) {
        String path = href.lastIndexOf('.') > 0 ? SiteUri.resolve(href, SiteUri.of("public/")) : null;
        return path != null
                && transformation.exists(path)
                && !transformation.exists(
                        "public" + request.localizedPath().linkPrefix() + path.substring("public".length()));
    }

    void setStatus(long code) {
        response.setStatus(code);
    }

    /** Throws {@link IllegalArgumentException} if the stylesheet is untrusted, since it could lift the site's policies. */
    ResponseControl getResponseControl() {
        Assert.isTrue(trusted, "a stylesheet that a public document names cannot set headers or redirect");
        return response;
    }
}
