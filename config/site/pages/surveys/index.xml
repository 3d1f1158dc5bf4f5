<page title="surveys.title" roles="signed-in" stylesheet="xsl/surveys/lists.xsl xsl/layout.xsl">
  <param name="p" type="integer" min="1" default="1"/>
  <data source="assessments" page="p" size="25"/>
  <content>
    <assessments/>
    <p><a class="button" href="/surveys/new" string="wizard.title"/></p>
  </content>
</page>
