<page roles="signed-in" stylesheet="xsl/surveys/results.xsl xsl/layout.xsl">
  <param name="id" type="integer"/>
  <param name="p" type="integer" min="1" default="1"/>
  <data source="assessment" required="true"/>
  <data source="scores"/>
  <data source="tallies"/>
  <data source="ratings"/>
  <data source="comments" page="p" size="20"/>
  <content>
    <overview/>
    <results/>
  </content>
</page>
