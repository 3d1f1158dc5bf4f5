package dev.platen.forms;

import static java.util.Objects.requireNonNullElseGet;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.forms.SubmissionResult.FieldMessage;
import dev.platen.forms.input.FieldDefinition;
import dev.platen.forms.input.FieldGroup;
import dev.platen.forms.input.FileConstraints;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.RawFormData;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.pages.ParameterType;
import dev.platen.xml.saxon.TreeWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Builds {@code $forms}: the hidden inputs and fields of each form, with the submitted values and their errors. */
final class FormsDocumentBuilder {

    static final String PARAMETER = "forms";

    private final TreeWriter tree;

    /** Messages not yet written, by input name. Those that match no input are written at the end of the form. */
    private final Map<String, List<FieldMessage>> pendingMessages = new LinkedHashMap<>();

    private FormsDocumentBuilder(TreeWriter tree) {
        this.tree = tree;
    }

    /** If {@code csrfToken} is null, as when a CLI command renders the page, the idempotency key is omitted too. */
    static XdmNode buildDocument(
            PageRequest request,
            String action,
            @Nullable String csrfToken,
            SubmissionResult.@Nullable Rejected rejected) {
        FormsDocumentBuilder document = new FormsDocumentBuilder(
                request.generation().xmlCache().getEngine().createTreeWriter());
        document.tree.startElement("forms");
        for (FormDefinition form : SiteForms.getForms(request.generation(), request.page())) {
            document.writeForm(
                    form, action, csrfToken, rejected != null && rejected.form().equals(form.name()) ? rejected : null);
        }
        return document.tree.endElement().finish();
    }

    private void writeForm(
            FormDefinition form,
            String action,
            @Nullable String csrfToken,
            SubmissionResult.@Nullable Rejected rejected) {
        tree.startElement("form").addAttribute("name", form.name()).addAttribute("action", action);
        if (form.fields().computeMaxFileBytes() > 0) {
            tree.addAttribute("enctype", MediaType.MULTIPART_FORM_DATA_VALUE);
        }
        writeFlag("refused", rejected != null);
        writeHiddenInput(FormDefinition.NAME_FIELD, form.name());
        if (csrfToken != null) {
            writeHiddenInput(RequestSecurityContext.CSRF_FIELD, csrfToken);
            writeHiddenInput(
                    FormDefinition.IDEMPOTENCY_KEY_FIELD,
                    requireNonNullElseGet(
                            rejected == null ? null : rejected.idempotencyKey(), FormValues::generateToken));
        }
        if (rejected != null) {
            rejected.messages()
                    .forEach(message -> pendingMessages
                            .computeIfAbsent(message.field(), unused -> new ArrayList<>())
                            .add(message));
        }
        writeGroup(rejected == null ? RawFormData.createEmpty(form.fields()) : rejected.formData(), rejected == null);
        List.copyOf(pendingMessages.keySet()).forEach(this::writeErrors);
        tree.endElement();
    }

    private void writeHiddenInput(String name, String value) {
        tree.startElement("input")
                .addAttribute("type", "hidden")
                .addAttribute("name", name)
                .addAttribute("value", replaceInvalidCharacters(value))
                .endElement();
    }

    private void writeGroup(RawFormData formData, boolean initial) {
        writeErrors(formData.getPath());
        formData.getGroup().fields().values().forEach(field -> writeField(field, formData, initial));
        for (FieldGroup repeat : formData.getGroup().repeats()) {
            startElement("repeat", repeat.name(), formData);
            tree.addAttribute("min", String.valueOf(repeat.min())).addAttribute("max", String.valueOf(repeat.max()));
            writeErrors(formData.getInputName(repeat.name()));
            formData.getItems(repeat).forEach((index, item) -> {
                tree.startElement("item").addAttribute("index", index.toString());
                writeGroup(item, initial);
                tree.endElement();
            });
            tree.endElement();
        }
    }

    private void writeField(FieldDefinition field, RawFormData formData, boolean initial) {
        ParameterDefinition constraints = field.constraints();
        startElement("field", field.name(), formData);
        FileConstraints file = field.file();
        String valueType = field.secret() ? "password" : field.type().name().toLowerCase(Locale.ROOT);
        tree.addAttribute("type", file == null ? valueType : "file");
        writeFlag("required", field.required());
        writeFlag("multiple", field.multiple());
        if (constraints.min() != null) {
            tree.addAttribute("min", constraints.min().text());
        }
        if (file != null) {
            tree.addAttribute("max-size", String.valueOf(file.maxSize().toBytes()));
            if (!file.accept().isEmpty()) {
                tree.addAttribute("accept", String.join(",", file.accept()));
            }
        } else if (field.type() == ParameterType.STRING) {
            tree.addAttribute("max", String.valueOf(field.length()));
        } else if (constraints.max() != null) {
            tree.addAttribute("max", constraints.max().text());
        }
        constraints
                .values()
                .forEach(option -> tree.startElement("option").addText(option).endElement());
        List<String> values = initial && constraints.defaultValue() != null
                ? List.of(constraints.defaultValue().getStringValue())
                : formData.getTexts(field);
        if (!field.secret() && file == null) {
            values.forEach(text -> tree.startElement("value")
                    .addText(replaceInvalidCharacters(text))
                    .endElement());
        }
        writeErrors(formData.getInputName(field.name()));
        tree.endElement();
    }

    private void startElement(String element, String name, RawFormData formData) {
        tree.startElement(element).addAttribute("name", name).addAttribute("input", formData.getInputName(name));
    }

    private void writeFlag(String name, boolean enabled) {
        if (enabled) {
            tree.addAttribute(name, "true");
        }
    }

    private void writeErrors(String path) {
        for (FieldMessage fieldMessage : pendingMessages.getOrDefault(path, List.of())) {
            tree.startElement("error").addAttribute("key", fieldMessage.key());
            if (!path.isEmpty()) {
                tree.addAttribute("input", path);
            }
            tree.addText(replaceInvalidCharacters(fieldMessage.message())).endElement();
        }
        pendingMessages.remove(path);
    }

    /** A character that is invalid in the output would fail the render and lose the user's other input. */
    private static String replaceInvalidCharacters(String text) {
        return text.replaceAll("[[\\p{Cc}&&[^\\t\\r\\n]]\\p{Cs}\\uFFFD-\\uFFFF]", " ");
    }
}
