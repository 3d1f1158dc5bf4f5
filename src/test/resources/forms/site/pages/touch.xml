<page>
  <form>
    <field name="ids" multiple="true"/>
    <update record="note" each="ids"><where name="id" from="ids"/></update>
  </form>
</page>
