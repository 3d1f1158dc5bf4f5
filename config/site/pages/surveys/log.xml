<page title="log.title" roles="signed-in" stylesheet="xsl/surveys/lists.xsl xsl/layout.xsl">
  <param name="p" type="integer" min="1" default="1"/>
  <data source="actions" page="p" size="50"/>
  <content><actions/></content>
</page>
