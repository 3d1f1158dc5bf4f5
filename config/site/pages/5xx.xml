<!-- Every status from 500 to 599 that has no page of its own, such as pages/504.xml. -->
<page stylesheet="xsl/errors.xsl xsl/layout.xsl">
  <param name="status" type="integer"/>
</page>
